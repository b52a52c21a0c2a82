package job

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// errGoexit stands in for the panic value of a job that ended its goroutine, as t.Fatal does.
var errGoexit = errors.New("job: runtime.Goexit was called")

// PanicError is a panic on its way from one goroutine to another. It is read-only, and any goroutine may use it.
type PanicError struct {
	Value any    // what was passed to panic
	Stack []byte // the stack of the goroutine that first panicked
}

// Error gives the value and the original stack.
func (e *PanicError) Error() string {
	return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack)
}

// Unwrap returns Value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// Catch returns the error of fn, or its panic as a *PanicError. A *PanicError is not wrapped again.
func Catch(fn func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = asPanicError(value)
		}
	}()
	return fn()
}

// asPanicError must be called from a deferred function, while the stack that panicked is still there.
// A nil value means that the goroutine is exiting.
func asPanicError(value any) *PanicError {
	if known, ok := value.(*PanicError); ok {
		return known
	}
	if value == nil {
		value = errGoexit
	}
	return &PanicError{Value: value, Stack: debug.Stack()}
}

// raiseAsPanicError is deferred where work runs inline, so that its panics look the same as on another goroutine.
func raiseAsPanicError() {
	if value := recover(); value != nil {
		panic(asPanicError(value))
	}
}
