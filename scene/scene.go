// Package scene is what a game describes.
package scene

// MaxObjects limits the objects in one scene.
const MaxObjects = 1 << 24
