// What the standard stages pass between them when neither is a user's, whose locations these are.

layout(location = 6) centroid STANDARD vec4 innerUVs[3]; // weftMapUVs at a place that the triangle covers.
layout(location = 9) flat STANDARD uint faces;           // The top bits of the list's entry. See drawlist.BackFaces.
