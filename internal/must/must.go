// Package must shortens tests in which an error can only be a bug.
package must

// Get returns value, or panics with err.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
