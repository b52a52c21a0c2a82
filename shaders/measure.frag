#version 450
#include "shape.glsl"

layout(location = 0) out float distances;
layout(location = 1) out uint objects;

void main() {
  if (cover() < 0.5) discard;
  distances = depth();
  objects = objectID() + 1;
}
