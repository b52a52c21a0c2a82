package selftest

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"image"
	"image/png"
	"io"
)

// WriteZip writes the file to attach to a bug: report.json, report.txt, and three pictures for each attempt that drew
// a wrong one. No name in it comes from the driver.
func (r *Report) WriteZip(w io.Writer) error {
	archive := zip.NewWriter(w)
	var err error
	add := func(name string, write func(io.Writer) error) {
		if err != nil {
			return
		}
		var file io.Writer
		if file, err = archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: r.Started}); err == nil {
			err = write(file)
		}
	}
	addPicture := func(name string, picture image.Image) {
		add(name, func(w io.Writer) error { return png.Encode(w, picture) })
	}

	add("report.json", r.writeJSON)
	add("report.txt", func(w io.Writer) error {
		r.writeText(w) // The archive keeps a failed write for Close.
		return nil
	})
	for _, c := range r.Cases {
		for _, a := range c.Attempts {
			if a.wrong != nil {
				addPicture(a.Pictures+"/actual.png", asStored(a.wrong.actual))
				addPicture(a.Pictures+"/expected.png", a.wrong.expected)
				addPicture(a.Pictures+"/difference.png", a.wrong.difference())
			}
		}
	}
	return cmp.Or(err, archive.Close())
}

func (r *Report) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// asStored keeps the bytes that the device wrote. Where alpha is wrong, a PNG would otherwise divide the colour by it.
func asStored(picture *image.RGBA) *image.NRGBA {
	return &image.NRGBA{Pix: picture.Pix, Stride: picture.Stride, Rect: picture.Rect}
}
