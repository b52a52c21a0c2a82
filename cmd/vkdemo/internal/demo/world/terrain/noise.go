package terrain

import "math"

// Hash mixes three numbers into one that looks random. Whatever is drawn from it is the same in any order of asking.
func Hash(a, b, c int) uint32 {
	h := uint32(a)*0x9E3779B1 + uint32(b)*0x85EBCA77 + uint32(c)*0xC2B2AE3D
	h = (h ^ h>>16) * 0x21F0AAAD
	h = (h ^ h>>15) * 0x735A2D97
	return h ^ h>>15
}

// Random is Hash as a number from 0 to just under 1.
func Random(a, b, c int) float32 { return float32(Hash(a, b, c)>>8) / (1 << 24) }

var gradients = func() (g [16][2]float64) {
	for i := range g {
		g[i][0], g[i][1] = math.Sincos((float64(i) + 0.5) * 2 * math.Pi / float64(len(g)))
	}
	return g
}()

// noise is gradient noise from about -1 to 1, with features about one unit apart.
func noise(seed int, x, z float64) float64 {
	fx, fz := math.Floor(x), math.Floor(z)
	ix, iz := int(fx), int(fz)
	x, z = x-fx, z-fz
	a, b := &gradients[Hash(ix, iz, seed)>>28], &gradients[Hash(ix+1, iz, seed)>>28]
	c, d := &gradients[Hash(ix, iz+1, seed)>>28], &gradients[Hash(ix+1, iz+1, seed)>>28]
	u, v := x*x*(3-2*x), z*z*(3-2*z)
	return 1.6 * mix(mix(a[0]*x+a[1]*z, b[0]*(x-1)+b[1]*z, u), mix(c[0]*x+c[1]*(z-1), d[0]*(x-1)+d[1]*(z-1), u), v)
}

// rolling sums octaves of noise, each turned against the last to hide the lattice.
func rolling(seed, octaves int, x, z float64) (sum float64) {
	for weight := 0.6; octaves > 0; octaves, weight = octaves-1, weight/2 {
		sum += weight * noise(seed+octaves<<8, x, z)
		x, z = 1.6*x-1.2*z, 1.2*x+1.6*z
	}
	return sum
}

// ridged is from 0 to about 1, with sharp crests. Detail gathers on them, and leaves the valleys smooth.
func ridged(seed, octaves int, x, z float64) (sum float64) {
	for weight := 0.6; octaves > 0; octaves-- {
		crest := 1 - math.Abs(noise(seed+octaves<<8, x, z))
		sum += weight * crest * crest
		weight *= 0.25 + 0.25*crest
		x, z = 1.6*x-1.2*z, 1.2*x+1.6*z
	}
	return sum
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// ramp rises smoothly from 0 at from to 1 at to.
func ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
