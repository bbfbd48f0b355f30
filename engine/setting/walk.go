package setting

import (
	"bytes"
	"iter"
	"strconv"

	"github.com/goccy/go-json/jsontext"
)

// Members yields those of a JSON object that has passed CheckSyntax, in
// order and without copying. Any other value has none.
func Members(object []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for decoder := enter(object, '{'); decoder != nil && decoder.PeekKind() == '"'; {
			name, _ := decoder.ReadToken()
			if !yield(name.String(), nextValue(decoder, object)) {
				return
			}
		}
	}
}

// Items is Members for a list.
func Items(list []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for i, decoder := 0, enter(list, '['); decoder != nil && decoder.PeekKind() != ']'; i++ {
			if !yield(i, nextValue(decoder, list)) {
				return
			}
		}
	}
}

func enter(data []byte, kind jsontext.Kind) *jsontext.Decoder {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	if first, err := decoder.ReadToken(); err != nil || first.Kind() != kind {
		return nil
	}
	return decoder
}

func nextValue(decoder *jsontext.Decoder, data []byte) []byte {
	value, _ := decoder.ReadValue()
	end := int(decoder.InputOffset())
	return data[end-len(value) : end]
}

// Member returns the named one of Members, or nil. It stops reading there.
func Member(object []byte, name string) []byte {
	for key, value := range Members(object) {
		if key == name {
			return value
		}
	}
	return nil
}

// At returns the part of a document at a path, or nil if that is left out.
func At(document []byte, path string) []byte {
	for _, step := range Steps(path) {
		next := Member(document, step)
		for i, item := range Items(document) {
			if strconv.Itoa(i) == step {
				next = item
				break
			}
		}
		document = next
	}
	return document
}
