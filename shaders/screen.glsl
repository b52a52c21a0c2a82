// For the shaders that draw on the screen.

layout(constant_id = 2) const bool encodeSRGB = false; // The screen's format doesn't.
layout(set = 3, binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 target;

// Takes a linear colour that is not premultiplied.
void show(vec3 color, float alpha) {
  color = clamp(color, 0, 1);
  color = mix(color * 12.92, 1.055 * pow(color, vec3(1 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
  if (!encodeSRGB) {
    // A device's own encoding may round either way near a boundary, such as 0.5, so it gets the middle of a step.
    color = round(color * 255) / 255;
    color = mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
  }
  target = vec4(color * alpha, alpha);
}
