#version 450
#include "outline.glsl"

layout(location = 0) out float target;

void main() {
  cover();
  target = depth();
}
