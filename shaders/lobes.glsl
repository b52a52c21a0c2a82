// Lights a surface that has a finish, in the layers that the extensions describe: a coat, over sheen, over a
// reflection, over what scatters or passes through.
#include "finish.glsl"

vec3 filmReflectance; // For the eye's angle.
vec3 clearShare;      // Of the light from behind glass, what reaches the eye.

float largest(vec3 v) { return max(v.r, max(v.g, v.b)); }

float grazing(float cosine) { return pow(clamp(1 - cosine, 1e-6, 1), 5); }

// The eye's response to a wavelength in nanometres, in linear sRGB, from Wyman's single-lobe fits to CIE 1931.
vec3 response(float wavelength) {
  vec4 off = vec4((wavelength - vec2(595.8, 446.8)) / vec2(33.33, 19.44), log(wavelength / vec2(556.3, 449.8)) / vec2(0.075, 0.051));
  vec4 bells = vec4(1.065, 0.366, 1.014, 1.839) * exp(-0.5 * off * off);
  return mat3(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570) * vec3(bells.x + bells.y, bells.zw);
}

// Airy's sum of the waves that bounce within a film, over the visible spectrum.
vec3 interfere(float cosine, vec3 baseReflectance) {
  float index = mix(1, finish.filmIndex, smoothstep(0, 0.03, finish.filmThickness));
  float inside = sqrt(max(1 - (1 - cosine * cosine) / (index * index), 0));
  vec3 root = sqrt(min(baseReflectance, 0.9999)), baseIndex = (1 + root) / (1 - root), under = (index - baseIndex) / (index + baseIndex);
  float over = (index - 1) / (index + 1), top = mix(over * over, 1, grazing(cosine));
  vec3 bottom = mix(under * under, vec3(1), grazing(inside));
  vec3 amplitudes = 2 * sqrt(top * bottom) * -sign(under); // A wave turns over where it meets a denser layer.
  vec3 sum = vec3(0), white = vec3(0);
  for (int i = 0; i < 12; i++) {
    float wavelength = 410 + 22 * i;
    vec3 wave = amplitudes * cos(4 * WEFT_PI * index * finish.filmThickness * inside / wavelength);
    sum += response(wavelength) * (top + bottom + wave) / max(1 + top * bottom + wave, 1e-4);
    white += response(wavelength);
  }
  return clamp(sum / white, 0, 1);
}

// GGX's distribution times its visibility.
float microfacets(vec3 normal, vec3 toEye, vec3 toLight, float roughness) {
  float nl = max(dot(normal, toLight), 0), nv = clamp(abs(dot(normal, toEye)), 1e-4, 1), nh = max(dot(normal, normalize(toEye + toLight + 1e-9)), 0);
  float alpha = max(roughness * roughness, 0.003), a2 = alpha * alpha, spread = max(1 - nh * nh, 0) + nh * nh * a2;
  return a2 / (WEFT_PI * spread * spread) * 0.5 / max(nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2), 1e-6);
}

float stretchedMicrofacets(WeftSurface s, vec3 toEye, vec3 toLight) {
  float alpha = max(s.roughness * s.roughness, 0.003);
  vec3 widths = vec3(mix(alpha, 1, finish.anisotropy * finish.anisotropy), alpha, 1);
  mat3 frame = mat3(finish.along, cross(s.normal, finish.along), s.normal);
  vec3 eye = toEye * frame, light = toLight * frame, slope = normalize(eye + light + 1e-9) / widths;
  float distribution = 1 / (WEFT_PI * widths.x * widths.y * dot(slope, slope) * dot(slope, slope));
  return distribution * 0.5 / max(max(light.z, 0) * length(eye * widths) + abs(eye.z) * length(light * widths), 1e-6);
}

// Estevez and Kulla's distribution of fibres, with Neubelt's visibility.
float fibres(float nh, float nl, float nv) {
  float power = 1 / (finish.sheenRoughness * finish.sheenRoughness);
  return (2 + power) * pow(max(1 - nh * nh, 1e-6), power / 2) / (2 * WEFT_PI) / max(4 * (nl + nv - nl * nv), 1e-4);
}

// A fit, to within 0.14, of all that those reflect towards the eye.
float fibreAlbedo(float nv) {
  float r = finish.sheenRoughness;
  return min((1.355 - 1.039 * r) * pow(max(1 - nv, 1e-6), 1.5 + 0.464 / r) + 0.196 * r * r, 1);
}

// Glass with an index of 1 doesn't blur, however rough.
float blurOfGlass(WeftSurface s) { return s.roughness * clamp(2 / max(finish.eta, 1e-3) - 2, 0, 1); }

bool weftFaces(WeftSurface s, vec3 toLight) {
  return hasTransmission || hasDiffuseTransmission || hasCoat || dot(s.normal, toLight) > 0;
}

vec3 weftLitSide(WeftSurface s, vec3 toLight) {
  return (hasTransmission || hasDiffuseTransmission) && dot(s.faceNormal, toLight) < 0 ? -s.faceNormal : s.faceNormal;
}

// The share of what lies under the coat and the sheen that shows.
float uncovered(WeftSurface s, vec3 toEye) {
  return hasSheen ? 1 - largest(finish.sheen) * fibreAlbedo(abs(dot(s.normal, toEye))) : 1;
}

float coatShare(vec3 toEye) { return hasCoat ? finish.coat * mix(0.04, 1, grazing(abs(dot(finish.coatNormal, toEye)))) : 0; }

vec3 weftReflect(WeftSurface s, vec3 toEye, vec3 toLight) {
  float facing = dot(s.normal, toLight), nl = max(facing, 0), behind = max(-facing, 0);
  vec3 mirroredLight = toLight + 2 * behind * s.normal, halfway = normalize(toEye + mirroredLight + 1e-9);
  float edge = grazing(dot(toEye, halfway));
  vec3 dielectric = mix(finish.dielectric, vec3(finish.specular), edge), fresnel = mix(dielectric, mix(s.baseColor.rgb, vec3(1), edge), s.metallic);
  if (hasFilm) {
    dielectric = mix(dielectric, filmReflectance, finish.film);
    fresnel = mix(fresnel, filmReflectance, finish.film);
  }

  vec3 under = mix(s.baseColor.rgb * nl, finish.diffuseColor * behind, finish.diffuseShare) / WEFT_PI;
  if (hasTransmission) {
    float through = behind > 0 ? microfacets(s.normal, toEye, mirroredLight, max(blurOfGlass(s), 0.1)) * behind : 0;
    under = mix(under, s.baseColor.rgb * finish.transmittance * through, finish.transmission);
  }
  float shine = hasAnisotropy ? stretchedMicrofacets(s, toEye, toLight) : microfacets(s.normal, toEye, toLight, s.roughness);
  vec3 sum = under * (1 - s.metallic) * (1 - largest(dielectric)) + fresnel * shine * nl;
  if (hasSheen) sum = sum * uncovered(s, toEye) + finish.sheen * fibres(dot(s.normal, halfway), nl, abs(dot(s.normal, toEye))) * nl;
  if (hasCoat) {
    float coat = microfacets(finish.coatNormal, toEye, toLight, finish.coatRoughness) * max(dot(finish.coatNormal, toLight), 0);
    sum = mix(sum, vec3(coat), coatShare(toEye));
  }
  return sum;
}

bool skyLights() { return weftHasSkyLight && weftView.skyLight > 0; }

vec3 scattered(vec3 normal) { return weftView.ambient + (skyLights() ? weftIrradiance(normal) * weftView.skyLight : vec3(0)); }

// Stretched reflections are looked up with a normal that leans towards the eye along their direction.
vec3 leaningNormal(WeftSurface s, vec3 toEye) {
  if (!hasAnisotropy) return s.normal;
  vec3 across = cross(s.normal, finish.along), leaning = weftDirection(toEye - across * dot(across, toEye));
  return normalize(mix(leaning, s.normal, pow(max(1 - finish.anisotropy * (1 - s.roughness), 1e-6), 4)));
}

// The light from the sky and from everywhere. It also sets clearShare.
vec3 surroundings(WeftSurface s, vec3 toEye) {
  float nv = dot(s.normal, toEye);
  vec2 fit = weftSplitSum(s.roughness, nv);
  vec3 f0 = mix(finish.dielectric, s.baseColor.rgb, s.metallic), once = max(f0 * fit.x + mix(finish.specular, 1, s.metallic) * fit.y, 0);
  if (hasFilm) once = mix(once, filmReflectance * (fit.x + fit.y), finish.film);
  vec3 again = weftBounced(f0, once, fit), around = scattered(s.normal);
  float enters = (1 - s.metallic) * max(1 - largest(once + again), 0);

  vec3 under = s.baseColor.rgb * around;
  if (hasDiffuseTransmission) under = mix(under, finish.diffuseColor * scattered(-s.normal), finish.diffuseShare);
  vec3 mirror = weftView.ambient + weftSky(weftMirrored(leaningNormal(s, toEye), toEye, s.roughness), s.roughness);
  vec3 sum = under * enters * (1 - finish.transmission) + once * mirror + again * around;
  if (hasSheen) sum = sum * uncovered(s, toEye) + finish.sheen * fibreAlbedo(abs(nv)) * around;
  if (hasCoat) {
    vec2 coatFit = weftSplitSum(finish.coatRoughness, dot(finish.coatNormal, toEye));
    vec3 coat = weftView.ambient + weftSky(weftMirrored(finish.coatNormal, toEye, finish.coatRoughness), finish.coatRoughness);
    sum = sum * (1 - coatShare(toEye)) + coat * finish.coat * max(0.04 * coatFit.x + coatFit.y, 0);
  }
  clearShare = s.baseColor.rgb * finish.transmittance * enters * finish.transmission * uncovered(s, toEye) * (1 - coatShare(toEye));
  return sum;
}

vec3 weftLight(WeftSurface s) {
  vec3 toEye = weftToEye(s.position);
  if (hasFilm) filmReflectance = interfere(clamp(abs(dot(s.normal, toEye)), 1e-3, 1), mix(finish.dielectric, s.baseColor.rgb, s.metallic));
  vec3 sum = s.emissive * (1 - coatShare(toEye)) + surroundings(s, toEye) * (s.occlusion * weftOpenness());
  return weftAddLights(sum, s, toEye);
}
