#version 450
// Shows the red of a cube's +Y face, the green of its -Z face, and a counter in steps of 1/255.
layout(set = 3, binding = 0) uniform samplerCube cube;
layout(set = 3, binding = 1) readonly buffer Counter { uint count; };
layout(location = 0) out vec4 target;

void main() { target = vec4(texture(cube, vec3(0, 1, 0)).r, texture(cube, vec3(0, 0, -1)).g, count / 255.0, 1); }
