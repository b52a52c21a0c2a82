package selftest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	pageSize  = 4096
	crowdSize = 3*pageSize + 512
	// One object in so many is in view at first, each in a cell of crowdCell pixels. The rest wait out of sight.
	crowdStride, crowdCell = 17, 4
	// The last change is followed by enough frames for each frame in flight to have to catch up with it.
	crowdFrames = 9
	// crowdAssets is how many meshes there are, and how many materials, each with a texture.
	crowdAssets = 6
)

var outOfSight = mgl32.Vec3{-1000, 0, 0}

// crowd is objects on four pages, and a plain record of what each should show.
type crowd struct {
	*stage
	members   []member
	meshes    [crowdAssets]crowdMesh
	materials [crowdAssets]crowdMaterial
}

type member struct {
	object         scene.Object
	position       mgl32.Vec3
	tint           rgb
	mesh, material int
	hidden         bool
}

type crowdMesh struct {
	*scene.Mesh
	shape    rect
	released bool
}

type crowdMaterial struct {
	*scene.Material
	texture       *scene.Texture
	factor, texel rgb
	released      bool
}

// moving changes scattered objects and a whole page, with frames between that change nothing.
func moving(s *stage) script {
	c := newCrowd(s)
	return func(frame int, want *expectation) {
		c.move(frame)
		c.paint(want)
	}
}

// replacing is moving, while assets are replaced, released and made.
func replacing(s *stage) script {
	c := newCrowd(s)
	return func(frame int, want *expectation) {
		c.move(frame)
		c.replace(frame)
		c.paint(want)
	}
}

func newCrowd(s *stage) *crowd {
	c := &crowd{stage: s, members: make([]member, crowdSize)}
	for i := range crowdAssets {
		c.makeMesh(i, i)
		c.makeMaterial(i, i)
	}
	for i := range c.members {
		m := &c.members[i]
		*m = member{position: outOfSight, tint: noise(i), mesh: i % crowdAssets, material: i / 7 % crowdAssets}
		if i%crowdStride == 0 {
			home := cell(i/crowdStride, crowdCell)
			m.position = mgl32.Vec3{home.x, home.y, 0}
		}
		c.spawn(m)
	}
	return c
}

// crowdShape leaves a pixel of its cell free on each axis.
func crowdShape(key int) rect { return rect{0, 0, float32(1 + key%3), float32(3 - key/3%2)} }

func (c *crowd) makeMesh(i, key int) {
	c.meshes[i] = crowdMesh{Mesh: c.mesh(crowdShape(key).geometry()), shape: crowdShape(key)}
}

func (c *crowd) makeMaterial(i, key int) {
	m := crowdMaterial{factor: mix(white, noise(key, 0), 0.5), texel: noise(key, 1)}
	m.texture = c.texture(opaqueBitmap(1, 1, func(_, _ int) rgb { return m.texel }))
	m.Material = c.textured(m.factor, scene.Map{Texture: m.texture})
	c.materials[i] = m
}

func (c *crowd) spawn(m *member) {
	m.object = c.add(scene.Spec{
		Mesh: c.meshes[m.mesh].Mesh, Material: c.materials[m.material].Material,
		Pose: scene.Pose{Position: m.position}, Tint: m.tint.Vec4(1), Hidden: m.hidden,
	})
}

// inView returns one in every so many of the members that are in view.
func (c *crowd) inView(every int) (indices []int) {
	seen := 0
	for i := range c.members {
		if !whole.contains(c.members[i].position.X(), c.members[i].position.Y()) {
			continue
		}
		if seen%every == 0 {
			indices = append(indices, i)
		}
		seen++
	}
	return indices
}

func (c *crowd) move(frame int) {
	switch frame {
	case 1, 6:
		for _, i := range c.inView(3) {
			a, b := &c.members[i], &c.members[(i+pageSize+frame)%crowdSize]
			a.position, b.position = b.position, a.position
			c.SetPosition(a.object, a.position)
			c.SetPosition(b.object, b.position)
		}
	case 3:
		c.nudge(c.members[pageSize : 2*pageSize])
	case 4:
		for _, i := range c.inView(5) {
			m := &c.members[i]
			m.tint, m.material, m.hidden = noise(i, frame), (m.material+1)%crowdAssets, i%4 == 0
			c.SetTint(m.object, m.tint.Vec4(1))
			c.SetMaterial(m.object, c.materials[m.material].Material)
			c.SetVisible(m.object, !m.hidden)
		}
	case 5:
		for _, i := range c.inView(4) {
			m := &c.members[i]
			c.Despawn(m.object)
			m.mesh = (m.mesh + 1) % crowdAssets
			c.spawn(m)
		}
	}
}

func (c *crowd) nudge(members []member) {
	step := mgl32.Vec3{1, 1, 0}
	objects := make([]scene.Object, len(members))
	for i := range members {
		objects[i] = members[i].object
		members[i].position = members[i].position.Add(step)
	}
	c.Update(objects, func(batch scene.Batch) {
		positions := batch.Positions()
		for i := range positions {
			positions[i] = positions[i].Add(step)
		}
	})
}

// replace releases from the first two assets of each kind, and replaces the others.
func (c *crowd) replace(frame int) {
	switch frame {
	case 0, crowdFrames - 2, crowdFrames - 1:
		return
	case 2:
		c.meshes[0].Release()
		c.meshes[0].released = true
	case 3:
		c.materials[0].texture.Release()
		c.materials[0].texel = white
	case 4:
		c.materials[1].Release()
		c.materials[1].texture.Release()
		c.materials[1].released = true
	case 6:
		c.renew(frame)
	}
	replaceable := func(n int) int { return 2 + n%(crowdAssets-2) }

	mesh := &c.meshes[replaceable(frame)]
	mesh.shape.width, mesh.shape.height = mesh.shape.height, float32(1+int(mesh.shape.width)%3)
	c.note(mesh.Replace(tampered(c.stage, mesh.shape.geometry())))

	repainted := &c.materials[replaceable(frame)]
	repainted.texel = noise(frame, 2)
	c.note(repainted.texture.Replace(tampered(c.stage, opaqueBitmap(1+frame, 2, func(_, _ int) rgb { return repainted.texel }))))

	recolored := &c.materials[replaceable(frame+1)]
	recolored.factor = mix(white, noise(frame, 3), 0.5)
	c.note(recolored.Replace(tampered(c.stage, unlitSurface(recolored.factor, scene.Map{Texture: recolored.texture}))))
}

// renew gives new assets to the members that lost theirs. They may take the memory that was freed.
func (c *crowd) renew(frame int) {
	c.makeMesh(0, frame+1)
	c.makeMaterial(1, frame+1)
	for _, m := range c.members {
		if m.mesh == 0 {
			c.SetMesh(m.object, c.meshes[0].Mesh)
		}
		if m.material == 1 {
			c.SetMaterial(m.object, c.materials[1].Material)
		}
	}
}

func (c *crowd) paint(want *expectation) {
	for _, i := range c.inView(1) {
		m := c.members[i]
		mesh, material := c.meshes[m.mesh], c.materials[m.material]
		if !m.hidden && !mesh.released && !material.released {
			want.fill(mesh.shape.moved(m.position.X(), m.position.Y()), times(m.tint, times(material.factor, material.texel)))
		}
	}
}
