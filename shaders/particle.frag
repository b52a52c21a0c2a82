#version 450
#include "weft/v1/sky.glsl"

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 place;
layout(push_constant) uniform Push {
  uint material;
  bool textured, additive;
};
layout(set = 1, binding = 0) uniform sampler2D sprite;
layout(set = 3, binding = 0) uniform sampler2D distances;
layout(location = 0) out vec4 target;

void main() {
  vec4 shown = color * (textured ? texture(sprite, uv) : vec4(1, 1, 1, 1 - smoothstep(0, 1, length(corner))));
  for (int i = 0; i < 4; i++) {
    if (dot(vec4(place.xyz, 1), weftView.clipPlanes[i]) < 0) shown.a = 0;
  }
  vec3 away = place.xyz - weftView.eye;
  if (place.w > 0) shown.a *= clamp((texelFetch(distances, ivec2(gl_FragCoord.xy), 0).r - dot(away, weftView.forward)) / place.w, 0, 1);
  if (weftView.fogScale > 0) {
    vec3 fog = additive ? vec3(0) : weftFogColor(weftView.orthographic != 0 ? weftView.forward : normalize(away));
    shown.rgb = mix(shown.rgb, fog * weftView.exposure, weftFog(place.xyz));
  }
  target = vec4(weftLimit(shown.rgb), additive ? 0 : 1) * clamp(shown.a, 0, 1);
}
