package overlay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/weft/weft/internal/atomicfile"
)

// saver writes screenshots in the background.
type saver struct {
	folder  string
	logger  *slog.Logger
	news    chan string // What became of each.
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func (s *saver) start(folder string, logger *slog.Logger) {
	s.folder, s.logger, s.news = folder, logger, make(chan string, 8)
	s.ctx, s.cancel = context.WithCancel(context.Background())
}

func (s *saver) close() {
	s.cancel()
	s.running.Wait()
}

func (s *saver) save(r Renderer) {
	shot := r.Screenshot(s.ctx)
	s.running.Go(func() {
		<-shot.Done()
		picture, _, err := shot.Poll()
		if errors.Is(err, context.Canceled) {
			return
		}
		var path string
		if err == nil {
			path, err = writeNew(s.folder, picture)
		}
		level, news := slog.LevelInfo, "saved "+path
		if err != nil {
			level, news = slog.LevelWarn, "the screenshot was not saved: "+err.Error()
		}
		s.logger.Log(s.ctx, level, news)
		select {
		case s.news <- news:
		default:
		}
	})
}

// writeNew saves a picture under the first name that is free. It claims the name by creating the file,
// so that not even another process's screenshot is overwritten.
func writeNew(folder string, picture image.Image) (string, error) {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return "", err
	}
	for number := 1; ; number++ {
		path := filepath.Join(folder, fmt.Sprintf("weft-%03d.png", number))
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		if err = claim.Close(); err == nil {
			err = atomicfile.Write(path, func(w io.Writer) error {
				_, err := encoded.WriteTo(w)
				return err
			})
		}
		if err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
