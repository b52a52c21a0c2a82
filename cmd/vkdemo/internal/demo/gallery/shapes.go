package gallery

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// smooth gives a sheet the normals that follow from its positions.
func smooth(at func(u, v float32) vec3) func(u, v float32) (position, normal vec3) {
	const step = 1e-3
	return func(u, v float32) (position, normal vec3) {
		down, right := at(u, v+step).Sub(at(u, v-step)), at(u+step, v).Sub(at(u-step, v))
		return at(u, v), down.Cross(right).Normalize()
	}
}

// inMetres projects texture coordinates along the nearest axis, so that masonry runs on from one piece to the next.
func inMetres(g scene.Geometry) scene.Geometry {
	for i, p := range g.Positions {
		switch n := g.Normals[i]; {
		case abs(n[1]) > 0.99:
			g.UV[i] = mgl32.Vec2{p[0], p[2]}
		case abs(n[2]) > 0.7:
			g.UV[i] = mgl32.Vec2{p[0], -p[1]}
		default:
			g.UV[i] = mgl32.Vec2{p[2], -p[1]}
		}
	}
	return g
}

func block(low, high vec3) scene.Geometry {
	g := scene.Cuboid(high.Sub(low))
	for i := range g.Positions {
		g.Positions[i] = g.Positions[i].Add(low.Add(high).Mul(0.5))
	}
	return inMetres(g)
}

// arch returns the wall above a round opening whose middle is at the origin.
func arch(radius, height, depth float32) scene.Geometry {
	var g scene.Geometry
	rim := func(u, z float32) vec3 { return vec3{-radius * cos(math.Pi*u), radius * sin(math.Pi*u), z} }
	face := func(u, v, z float32) vec3 {
		p := rim(mgl32.Clamp(u, 0, 1), z)
		return vec3{p[0], height + v*(p[1]-height), z}
	}
	g.AddSheet(24, 1, smooth(func(u, v float32) vec3 { return face(u, v, depth/2) }))
	g.AddSheet(24, 1, smooth(func(u, v float32) vec3 { return face(1-u, v, -depth/2) }))
	g.AddSheet(24, 1, smooth(func(u, v float32) vec3 { return rim(u, depth*(0.5-v)) }))
	return inMetres(g)
}

// knot returns a tube that winds twice round the Z axis and three times through its own hole.
func knot(radius, tube float32) scene.Geometry {
	path := func(u float32) vec3 {
		u *= 2 * math.Pi
		out := radius * (2 + cos(3*u)) / 3
		return vec3{out * sin(2*u), out * cos(2*u), radius * 0.4 * sin(3*u)}
	}
	var g scene.Geometry
	g.AddSheet(160, 16, smooth(func(u, v float32) vec3 {
		along := path(u + 0.002).Sub(path(u - 0.002)).Normalize()
		side := along.Cross(vec3{0, 0, 1}).Normalize()
		return path(u).Add(side.Mul(tube * cos(2*math.Pi*v))).Add(along.Cross(side).Mul(tube * sin(2*math.Pi*v)))
	}))
	return g
}

// crown returns cards of leaves that fill a ball of radius 1. Their normals point out of it, so that it is shaded as one body.
func (g *gallery) crown() scene.Geometry {
	var cards scene.Geometry
	direction := func() vec3 {
		return vec3{float32(g.random.NormFloat64()), float32(g.random.NormFloat64()), float32(g.random.NormFloat64())}.Normalize()
	}
	for range 150 {
		out := direction()
		middle, facing := out.Mul(g.between(0.5, 0.88)), out.Add(direction().Mul(0.8)).Normalize()
		right := facing.Cross(direction()).Normalize()
		cards.AddSheet(1, 1, smooth(func(u, v float32) vec3 {
			return middle.Add(right.Mul(0.75 * (u - 0.5))).Add(right.Cross(facing).Mul(0.75 * (v - 0.5)))
		}))
	}
	for i, p := range cards.Positions {
		cards.Normals[i] = p.Normalize()
	}
	return cards
}

// ridge returns a ring of hills round the origin.
func ridge(radius, height, seed float32) scene.Geometry {
	var g scene.Geometry
	g.AddSheet(240, 3, smooth(func(u, v float32) vec3 {
		u *= 2 * math.Pi
		top := 0.6 + 0.25*sin(7*u+seed) + 0.15*sin(17*u+2*seed) + 0.07*sin(37*u+3*seed) + 0.03*sin(71*u)
		out := radius * (1 - 0.3*v)
		return vec3{out * sin(u), height*top*(1-v) - 1, -out * cos(u)}
	}))
	return g
}
