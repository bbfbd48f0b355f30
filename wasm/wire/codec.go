package wire

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// Whatever has a fixed size is copied as it lies in memory, and the rest gets a length. Both
// ends come from one build, so they lay out memory alike, and there is no version and no bad input.

// Encode returns the frame's bytes.
func Encode(frame *Frame) []byte { return encode(nil, reflect.ValueOf(frame).Elem()) }

// Decode reverses Encode.
func Decode(data []byte) *Frame {
	frame := new(Frame)
	(&decoder{data}).decode(reflect.ValueOf(frame).Elem())
	return frame
}

func hasFixedItems(slice reflect.Value) bool {
	return slice.Len() > 0 && slice.Index(0).Kind() != reflect.String && binary.Size(slice.Index(0).Addr().Interface()) > 0
}

// memoryOf returns the bytes of a value or of a slice's items, which must hold no pointer.
func memoryOf(value reflect.Value) []byte {
	if value.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(value.UnsafePointer()), value.Len()*int(value.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(value.Addr().UnsafePointer()), value.Type().Size())
}

func encode(out []byte, value reflect.Value) []byte {
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return append(out, 0)
		}
		return encode(append(out, 1), value.Elem())
	case reflect.String:
		return append(binary.AppendUvarint(out, uint64(value.Len())), value.String()...)
	case reflect.Struct:
		for i := range value.NumField() {
			out = encode(out, value.Field(i))
		}
		return out
	case reflect.Slice:
		if out = binary.AppendUvarint(out, uint64(value.Len())); !hasFixedItems(value) {
			for i := range value.Len() {
				out = encode(out, value.Index(i))
			}
			return out
		}
	}
	return append(out, memoryOf(value)...)
}

type decoder struct{ rest []byte }

func (d *decoder) length() int {
	length, size := binary.Uvarint(d.rest)
	d.rest = d.rest[size:]
	return int(length)
}

func (d *decoder) decode(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		if d.length() == 1 {
			value.Set(reflect.New(value.Type().Elem()))
			d.decode(value.Elem())
		}
	case reflect.String:
		length := d.length()
		value.SetString(string(d.rest[:length]))
		d.rest = d.rest[length:]
	case reflect.Struct:
		for i := range value.NumField() {
			d.decode(value.Field(i))
		}
	case reflect.Slice:
		length := d.length()
		value.Grow(length)
		if value.SetLen(length); hasFixedItems(value) {
			d.fixed(value)
			return
		}
		for i := range length {
			d.decode(value.Index(i))
		}
	default:
		d.fixed(value)
	}
}

func (d *decoder) fixed(into reflect.Value) { d.rest = d.rest[copy(memoryOf(into), d.rest):] }
