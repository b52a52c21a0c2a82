package vktest

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/weft/weft/vk"
)

// Command is one entry of a stream. For binds and draws, Args begins with the method's arguments in order,
// with an object as its Handle.
type Command struct {
	Name string
	Args []uint64
}

// Commands reads a stream back from its listing.
func Commands(s *vk.Stream) (commands []Command) {
	for line := range strings.Lines(s.String()) {
		name, arguments, _ := strings.Cut(line, " ")
		command := Command{Name: name}
		for field := range strings.FieldsSeq(strings.Trim(arguments, "[]\n")) {
			word, err := strconv.ParseUint(field, 10, 64)
			if err != nil {
				panic(err)
			}
			command.Args = append(command.Args, word)
		}
		commands = append(commands, command)
	}
	return commands
}

// Handle returns the Vulkan handle of a *vk.Pipeline, *vk.Buffer or other object.
func Handle(object any) uint64 { return *handleOf(object) }

// Placeholder returns an object that has a handle and no device, so that code which writes a stream can be tested
// without a GPU. Never record such a stream.
func Placeholder[T any](handle uint64) *T {
	object := new(T)
	*handleOf(object) = handle
	return object
}

// handleOf reaches a field that vk doesn't export, because it would then have to keep it for good.
func handleOf(object any) *uint64 {
	return (*uint64)(reflect.ValueOf(object).Elem().FieldByName("handle").Addr().UnsafePointer())
}
