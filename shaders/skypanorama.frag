#version 450
#include "equirectangular.glsl"
#include "skyward.glsl"

layout(set = 3, binding = 0) uniform sampler2D picture;
layout(push_constant) uniform Push { bool arrived; };

void main() {
  vec3 direction = skyward();
  float pixel = length(cross(dFdx(direction), dFdy(direction))), blur = weftView.panorama.w;
  vec3 color = arrived ? lightFrom(picture, weftUnturn(direction), pixel) * weftView.panorama.z : weftSkyColor(weftClearSky(direction));
  if (weftPanoramaShows()) color = mix(color, weftPanorama(direction, blur), arrived ? min(blur * 20, 1) : 1);
  showSky(color, direction);
}
