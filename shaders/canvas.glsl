// What canvas.vert hands to canvas.frag: an asset.Sprite. Each defines PASSED first.

const uint LETTER = 1, IMAGE = 2, PIXELATED = 4, PREMULTIPLIED = 8, FLIPPED_X = 16, FLIPPED_Y = 32;

layout(location = 0) flat PASSED vec4 pane;  // Its origin and its axis, in pixels.
layout(location = 1) flat PASSED vec4 sizes; // Its own in pixels, and its source's in texels.
layout(location = 2) flat PASSED vec4 bounds;
layout(location = 3) flat PASSED vec4 clip;
layout(location = 4) flat PASSED vec2 clipSize;
layout(location = 5) flat PASSED uint kind;
layout(location = 6) flat PASSED uint bitmap;
layout(location = 7) flat PASSED vec4 region;
layout(location = 8) flat PASSED vec4 border;
layout(location = 9) flat PASSED vec4 rim;
layout(location = 10) flat PASSED vec4 color;

bool upright() { return pane.z == 0 || pane.w == 0; }
