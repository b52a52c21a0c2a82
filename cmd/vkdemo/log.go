package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/weft/weft/internal/terminal"
)

// lineHandler logs one plain line for each record, from level Info up.
type lineHandler struct {
	out        io.Writer
	attributes []slog.Attr
}

func newLogger(out io.Writer) *slog.Logger { return slog.New(lineHandler{out: out}) }

func (lineHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h lineHandler) WithGroup(string) slog.Handler { return h }

func (h lineHandler) WithAttrs(attributes []slog.Attr) slog.Handler {
	return lineHandler{h.out, slices.Concat(h.attributes, attributes)}
}

func (h lineHandler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message
	if record.Level == slog.LevelWarn {
		line = "warning: " + line
	}
	record = record.Clone()
	record.AddAttrs(h.attributes...)
	for attribute := range record.Attrs {
		line += ", " + attribute.Key + ": " + attribute.Value.String()
	}
	_, err := fmt.Fprintln(h.out, "vkdemo:", terminal.OneLine(line))
	return err
}
