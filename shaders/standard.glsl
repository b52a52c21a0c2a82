// What the standard stages pass between them when neither is a user's, whose locations these are.

layout(location = 5, component = 1) flat STANDARD uint entry; // Of the list: an ID, and drawlist.BackFaces or FrontFaces.
layout(location = 6) centroid STANDARD vec4 innerUVs[3];      // weftMapUVs at a place that the triangle covers.
layout(location = 9) flat STANDARD vec4 placeAndScale;        // The object's, for billboards and glass.
