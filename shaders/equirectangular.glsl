// The light that a picture has in a direction of unit length, over about a solid angle.
vec3 lightFrom(sampler2D picture, vec3 direction, float solidAngle) {
  const float pi = 3.14159265;
  vec2 size = textureSize(picture, 0), at = vec2(atan(direction.z, direction.x + 1e-9) / (2 * pi) + 0.5, acos(clamp(direction.y, -1, 1)) / pi);
  return textureLod(picture, at, 0.5 * log2(max(solidAngle * size.x * size.y / (2 * pi * pi), 1))).rgb;
}
