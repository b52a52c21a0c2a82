package vk

// #include "bridge.h"
import "C"

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/vulkan-go/vulkan"
)

// maxCacheSize bounds the file. One that outgrows it is started afresh.
const maxCacheSize = 256 << 20

// pipelineCache is the driver's cache, and its file: a seal, then the driver's data. Drivers
// trust that data, and some crash on a damaged copy.
type pipelineCache struct {
	handle C.Handle
	path   string
	loaded [sha256.Size]byte // The seal of what is on disk.
}

// seal covers the device and driver too, so a stale file fails as a damaged one does.
func seal(identity, data []byte) [sha256.Size]byte {
	sum := sha256.Sum256(data)
	return sha256.Sum256(append(sum[:], identity...))
}

func unseal(identity, file []byte) (data []byte, ok bool) {
	if len(file) <= sha256.Size {
		return nil, false
	}
	if sum := seal(identity, file[sha256.Size:]); !bytes.Equal(sum[:], file[:sha256.Size]) {
		return nil, false
	}
	return file[sha256.Size:], true
}

func (d *Device) openCache(path string) (err error) {
	d.cache.path = path
	data := d.readCache()
	d.cache.handle, err = create(d, "vkCreatePipelineCache", &vulkan.PipelineCacheCreateInfo{
		SType:           vulkan.StructureTypePipelineCacheCreateInfo,
		InitialDataSize: uint(len(data)),
		PInitialData:    unsafe.Pointer(unsafe.SliceData(data)),
	}, vulkan.CreatePipelineCache)
	return err
}

func (d *Device) readCache() []byte {
	stat, err := os.Stat(d.cache.path)
	if err != nil || !stat.Mode().IsRegular() || stat.Size() > maxCacheSize {
		return nil
	}
	file, _ := os.ReadFile(d.cache.path) // What cannot be read fails the seal.
	data, ok := unseal(d.identity, file)
	if !ok {
		d.logger.Debug("discarded a stale or damaged pipeline cache", "path", d.cache.path)
		return nil
	}
	copy(d.cache.loaded[:], file)
	d.logger.Debug("loaded the pipeline cache", "path", d.cache.path, "bytes", len(data))
	return data
}

func (d *Device) closeCache(save bool) {
	if save && d.cache.path != "" {
		if err := d.writeCache(); err != nil {
			d.logger.Warn("cannot save the pipeline cache, so the next start will be slower", "error", err)
		}
	}
	destroy(d, d.cache.handle, vulkan.DestroyPipelineCache)
}

func (d *Device) writeCache() error {
	var size uint
	fetch := func(into []byte) error {
		d.enter()
		result := vulkan.GetPipelineCacheData(d.handle, as[vulkan.PipelineCache](d.cache.handle), &size, unsafe.Pointer(unsafe.SliceData(into)))
		return d.finish("vkGetPipelineCacheData", C.Result(result))
	}
	if err := fetch(nil); err != nil || size == 0 {
		return err
	}
	data := make([]byte, size)
	if err := fetch(data); err != nil {
		return err
	}
	sum := seal(d.identity, data[:size])
	if sum == d.cache.loaded {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(d.cache.path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(d.cache.path, func(w io.Writer) error {
		_, err := w.Write(append(sum[:], data[:size]...))
		return err
	})
}
