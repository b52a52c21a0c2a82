#version 450
// Doubles a blur through a tent filter, and mixes it into a picture, which keeps its alpha.

layout(set = 3, binding = 0) uniform sampler2D sharp;
layout(set = 3, binding = 1) uniform sampler2D blur;
layout(push_constant) uniform Mix { float share; };
layout(location = 0) out vec4 target;

vec3 at(float x, float y) { return textureLod(blur, (gl_FragCoord.xy / 2 + vec2(x, y)) / textureSize(blur, 0), 0).rgb; }

void main() {
  vec3 wide = (at(-0.5, -0.5) + at(0.5, -0.5) + at(-0.5, 0.5) + at(0.5, 0.5)) / 4;
  target = texelFetch(sharp, ivec2(gl_FragCoord.xy), 0);
  target.rgb = mix(target.rgb, wide, share);
}
