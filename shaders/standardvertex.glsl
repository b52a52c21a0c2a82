#include "weft/v1/vertex.glsl"
#define STANDARD out
#include "standard.glsl"

void emit(WeftVertex v) {
  weftEmit(v);
  entry = weftInSlot;
  innerUVs = weftMapUVs;
  mat4x3 matrix = transpose(weftRows());
  placeAndScale = weftGlass || weftBillboard ? vec4(matrix[3], (length(matrix[0]) + length(matrix[1]) + length(matrix[2])) / 3) : vec4(1);
}
