#version 450
// Paints two attachments: one with the push constants, and one with those reversed.
layout(push_constant) uniform Push { vec4 color; };
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
  first = color;
  second = color.abgr;
}
