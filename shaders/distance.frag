#version 450
#include "shape.glsl"

layout(location = 0) out float target;

void main() {
  cover();
  target = depth();
}
