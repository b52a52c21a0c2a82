package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

func (g *Geometry) indexCount() int {
	if len(g.Indices) == 0 {
		return len(g.Positions)
	}
	return len(g.Indices)
}

func (g *Geometry) layout() asset.Layout {
	return asset.Layout{
		Topology:   asset.Topology(g.Topology),
		Wide:       len(g.UV2)+len(g.Joints)+len(g.Targets) > 0,
		Flat:       !slices.ContainsFunc(g.Normals, hasDirection),
		MoreJoints: uint8(len(g.MoreJoints)),
		MoreMorphs: slices.ContainsFunc(g.Targets, func(t MorphTarget) bool { return len(t.Tangents)+len(t.UV)+len(t.UV2)+len(t.Colors) > 0 }),
	}
}

func hasDirection(v mgl32.Vec3) bool { return v != mgl32.Vec3{} && geom.Finite(v[0]+v[1]+v[2]) }

func (g *Geometry) check() error {
	if g.Topology > Points {
		return fmt.Errorf("mesh has unknown topology %d", g.Topology)
	}
	vertices := len(g.Positions)
	var err error
	expect := func(name string, length int) {
		if err == nil && length != 0 && length != vertices {
			err = fmt.Errorf("mesh has %d positions but %d %s", vertices, length, name)
		}
	}
	expect("normals", len(g.Normals))
	expect("tangents", len(g.Tangents))
	expect("UVs", len(g.UV))
	expect("second UVs", len(g.UV2))
	expect("colours", len(g.Colors))
	expect("joints", len(g.Joints))
	for _, target := range g.Targets {
		expect("morph target positions", len(target.Positions))
		expect("morph target normals", len(target.Normals))
		expect("morph target tangents", len(target.Tangents))
		expect("morph target UVs", len(target.UV))
		expect("morph target second UVs", len(target.UV2))
		expect("morph target colours", len(target.Colors))
	}
	corners := 3 - int(g.Topology)
	layout := g.layout()
	size := vertices*(layout.Stride()+layout.Rows(len(g.Targets))*asset.DeltaSize) + 4*g.indexCount()
	switch {
	case err != nil:
		return err
	case len(g.Joints) != len(g.Weights):
		return fmt.Errorf("mesh has %d joints but %d weights", len(g.Joints), len(g.Weights))
	case len(g.MoreJoints) > asset.MaxMoreJoints:
		return fmt.Errorf("mesh has %d further sets of joints, and the limit is %d", len(g.MoreJoints), asset.MaxMoreJoints)
	case slices.ContainsFunc(g.MoreJoints, func(more Influences) bool {
		return len(g.Joints) == 0 || len(more.Joints) != vertices || len(more.Weights) != vertices
	}):
		return errors.New("mesh has further joints without first ones, or not a set with weights for each position")
	case len(g.Targets) > MaxMorphTargets:
		return fmt.Errorf("mesh has %d morph targets, and the limit is %d", len(g.Targets), MaxMorphTargets)
	case g.indexCount()%corners != 0:
		return fmt.Errorf("mesh has %d indices, which is not a multiple of %d", g.indexCount(), corners)
	case size > MaxMeshBytes:
		return fmt.Errorf("mesh takes %d MiB, and the limit is %d: split it", size>>20, MaxMeshBytes>>20)
	case !(g.Margin >= 0):
		return fmt.Errorf("mesh has a margin of %g, which must not be negative", g.Margin)
	}
	for i, index := range g.Indices {
		if int(index) >= vertices {
			return fmt.Errorf("mesh index %d is %d, but there are only %d vertices", i, index, vertices)
		}
	}
	for i, p := range g.Positions {
		if !geom.Finite(p[0] + p[1] + p[2]) {
			return fmt.Errorf("mesh position %d is %v, which is not finite", i, p)
		}
	}
	return nil
}
