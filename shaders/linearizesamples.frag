#version 450
#define DEPTHS sampler2DMS
#include "linearize.glsl"
