package scene

import "github.com/go-gl/mathgl/mgl32"

// Specular changes how a surface that is not metal reflects. In each of these types a map multiplies its factor. It is a
// plain value.
type Specular struct {
	Strength float32    // Default: 1; see Exactly.
	Color    mgl32.Vec3 // Head on. Default: white; see Exactly.
	Map      Map        // Strength in alpha.
	ColorMap Map
	// GlossinessMap multiplies 1 - Roughness by its alpha, as in the specular-glossiness model.
	GlossinessMap Map
}

// Clearcoat is a clear varnish over a surface, as on car paint. It is a plain value.
type Clearcoat struct {
	Strength     float32 // From 0 to 1.
	Roughness    float32
	Map          Map     // Strength in red.
	RoughnessMap Map     // In green.
	NormalMap    Map     // Without one the coat is smooth, whatever lies under it.
	NormalScale  float32 // Default: 1; see Exactly.
}

// Sheen is the glow of fibres at the edges of cloth. It is a plain value.
type Sheen struct {
	Color        mgl32.Vec3
	Roughness    float32
	ColorMap     Map
	RoughnessMap Map // In alpha.
}

// Transmission makes glass: what is behind a surface shows through it, tinted by its base colour and blurred by its
// roughness, but for other glass. It casts no shadow. It is a plain value.
type Transmission struct {
	Strength float32 // From 0 to 1.
	Map      Map     // Strength in red.

	// Thickness is that of the solid behind the surface, in the mesh's units. At 0 it is a thin wall, which
	// neither bends nor absorbs light.
	Thickness    float32
	ThicknessMap Map // In green.
	// White light has AttenuationColor after AttenuationDistance metres of the solid. Default: none is absorbed.
	AttenuationColor    mgl32.Vec3
	AttenuationDistance float32
	Dispersion          float32 // Parts colours, as a prism does: 20 over the Abbe number.
}

// DiffuseTransmission lets light from behind glow through a thin surface, such as a leaf or a lampshade. It is a plain
// value.
type DiffuseTransmission struct {
	Strength float32    // From 0 to 1.
	Color    mgl32.Vec3 // Default: white; see Exactly.
	Map      Map        // Strength in alpha.
	ColorMap Map
}

// Iridescence is a thin film that colours reflections, as on a soap bubble. It is a plain value.
type Iridescence struct {
	Strength float32 // From 0 to 1.
	IOR      float32 // Of the film. Default: 1.3.
	// Thickness is the film's, in nanometres. Default: 400; see Exactly. ThicknessMap's green runs from MinThickness to it.
	Thickness, MinThickness float32
	Map                     Map // Strength in red.
	ThicknessMap            Map
}

// Anisotropy stretches reflections along one direction, as on brushed metal. It is a plain value.
type Anisotropy struct {
	Strength float32 // From 0 to 1.
	Rotation float32 // Radians, counter-clockwise from the tangent.
	Map      Map     // A direction in red and green, and strength in blue.
}
