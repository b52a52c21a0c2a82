#version 450
// standard.vert for a view with clip planes, on a device that can clip by itself. Discarding would defeat early depth tests.
out gl_PerVertex {
  invariant vec4 gl_Position;
  float gl_PointSize, gl_ClipDistance[4];
};

#include "standardvertex.glsl"

void main() {
  WeftVertex v = weftVertex();
  emit(v);
  for (int i = 0; i < 4; i++) {
    vec4 plane = weftView.clipPlanes[i];
    gl_ClipDistance[i] = plane == vec4(0) ? 1 : dot(vec4(v.position, 1), plane);
  }
}
