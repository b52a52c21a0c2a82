#version 450
#define DEPTHS sampler2D
#include "linearize.glsl"
