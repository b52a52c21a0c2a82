#include "shape.glsl"

// See state.Highlight.
struct Highlight {
  vec3 glow;
  uint id;
  vec3 outline;
  float width;
};

layout(set = 3, binding = 0, std430) readonly buffer Highlights { Highlight highlights[]; }; // By rising ID.
layout(push_constant) uniform Push { uint count; };
layout(location = 0) out vec4 target;

Highlight ownHighlight() {
  uint at = 0;
  for (uint left = count; left > 1; left -= left / 2) at += highlights[at + left / 2].id <= objectID() ? left / 2 : 0;
  return highlights[at];
}
