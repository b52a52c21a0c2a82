package texel

import "math"

// SRGBToLinear decodes one channel, from 0 to 1.
func SRGBToLinear(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

// LinearToSRGB encodes one channel, which it first clamps to the range from 0 to 1.
func LinearToSRGB(x float64) float64 {
	if x = min(max(x, 0), 1); x <= 0.0031308 {
		return 12.92 * x
	}
	return 1.055*math.Pow(x, 1/2.4) - 0.055
}
