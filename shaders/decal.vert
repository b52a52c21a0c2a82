#version 450
#include "weft/v1/vertex.glsl"

layout(location = 6) flat out mat3 intoBox; // For offsets from its middle,
layout(location = 9) flat out vec3 middle;  // which is from the eye.

void main() {
  weftEmit(weftVertex());
  mat4x3 matrix = transpose(weftRows());
  intoBox = inverse(mat3(matrix));
  middle = matrix[3] - weftView.eye;
}
