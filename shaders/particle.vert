#version 450
// Works out where a particle is from its age and its number alone. An instance is a puff, and six vertices a particle.
#include "weft/v1/common.glsl"
#include "extra.glsl"

// See drawlist.Puff.
layout(location = 0) in vec4 originAndAge;
layout(location = 1) in vec4 strideAndInterval;
layout(location = 2) in vec4 rotation;
layout(location = 3) in uint seed;
layout(location = 4) in uint count;
layout(push_constant) uniform Push { uint material; };

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 corner; // From -1 to 1.
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 place; // And how far behind it things fade it, in metres.

uint state;

// From 0 to 1, by PCG's output function.
float random() {
  state = state * 747796405u + 2891336453u;
  uint word = (state >> (state >> 28) + 4u ^ state) * 277803737u;
  return float((word >> 22 ^ word) >> 8) / 16777216.0;
}

// A direction within an angle of +Y, whose cosine this is.
vec3 inCone(float cosine) {
  float y = mix(1, cosine, random()), turn = 2 * WEFT_PI * random();
  return vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1 - y * y, 0)), y).xzy;
}

float varied(vec2 valueAndShare) { return valueAndShare.x * (1 - valueAndShare.y * random()); }

void main() {
  // See asset.ParticleFactors.
  vec4 lifeAndSpeed = extra(material, 0), forces = extra(material, 1), birth = extra(material, 2), look = extra(material, 3);
  uint number = gl_VertexIndex / 6;
  state = (seed + number) * 0x9E3779B1u;
  state ^= state >> 15;
  float age = originAndAge.w - number * strideAndInterval.w, spent = age / varied(lifeAndSpeed.xy);
  color = vec4(0);
  corner = uv = vec2(0);
  place = vec4(0);
  gl_Position = vec4(2, 2, 2, 1);
  if (number >= count || age < 0 || spent >= 1) return;

  vec3 velocity = inCone(birth.x) * varied(lifeAndSpeed.zw);
  velocity += 2 * cross(rotation.xyz, cross(rotation.xyz, velocity) + rotation.w * velocity);
  // Under drag, a velocity carries it for one span of time, and a force for another.
  float slowed = forces.w * age, carried = slowed < 0.01 ? age * (1 - slowed / 2) : (1 - exp(-slowed)) / forces.w;
  float pushed = slowed < 0.01 ? age * age * (0.5 - slowed / 6) : (age - carried) / forces.w;
  vec3 position = originAndAge.xyz + number * strideAndInterval.xyz + inCone(-1) * birth.y * pow(random(), 1.0 / 3);
  position += velocity * carried + forces.xyz * pushed;

  uint key = min(uint(spent * 24), 23);
  float between = spent * 24 - key;
  float size = mix(extra(material, 4 + key / 4)[key % 4], extra(material, 4 + (key + 1) / 4)[(key + 1) % 4], between) * varied(vec2(1, birth.w));
  color = mix(extra(material, 11 + key), extra(material, 12 + key), between);

  corner = 2 * vec2(0x32 >> gl_VertexIndex % 6 & 1, 0x2C >> gl_VertexIndex % 6 & 1) - 1;
  float turn = birth.z == 0 ? 0 : 2 * WEFT_PI * random() + (2 * random() - 1) * birth.z * age;
  vec2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner * size / 2;
  place = vec4(position + turned.x * normalize(weftView.right) + turned.y * normalize(weftView.down), look.z);
  float frame = floor(spent * look.x * look.y);
  uv = (vec2(mod(frame, look.x), floor((frame + 0.5) / look.x)) + corner * 0.5 + 0.5) / look.xy;
  gl_Position = weftView.clipFromWorld * vec4(place.xyz, 1);
}
