#version 450
// Makes one level of what shows through glass: a copy of the picture, or the level before through a tent filter.

layout(set = 3, binding = 0) uniform sampler2D source;
layout(push_constant) uniform Push { uint level; };
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 target;

void main() {
  if (level == 0) {
    target = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    return;
  }
  target = vec4(0);
  for (int i = 0; i < 4; i++) target += textureLod(source, clip * 0.5 + 0.5 + (1.5 * vec2(i & 1, i >> 1) - 0.75) / textureSize(source, 0), 0) / 4;
}
