//go:build js && wasm

package main

import (
	"image"
	"math"
	"strconv"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// typeface has the browser set text on a 2D canvas, and copies it to the atlas.
type typeface struct {
	context js.Value
	atlas   *ebiten.Image
}

func newTypeface(atlas *ebiten.Image) typeface {
	canvas := js.Global().Get("OffscreenCanvas").New(atlas.Bounds().Dx(), 512)
	return typeface{canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true}), atlas}
}

func (t typeface) setSize(pixels int) {
	t.context.Set("font", "500 "+strconv.Itoa(pixels)+`px -apple-system, "Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif`)
}

func (t typeface) Measure(text string, pixels int) (image.Rectangle, float32) {
	t.setSize(pixels)
	metrics := t.context.Call("measureText", text)
	reach := func(side string) int { return int(math.Ceil(metrics.Get("actualBoundingBox"+side).Float())) + 1 }
	return image.Rect(-reach("Left"), -reach("Ascent"), reach("Right"), reach("Descent")), float32(metrics.Get("width").Float())
}

func (t typeface) Draw(text string, pixels int, area image.Rectangle, pen image.Point) {
	t.setSize(pixels)
	t.context.Call("clearRect", 0, 0, area.Dx(), area.Dy())
	t.context.Call("fillText", text, pen.X, pen.Y)
	data := make([]byte, 4*area.Dx()*area.Dy())
	js.CopyBytesToGo(data, t.context.Call("getImageData", 0, 0, area.Dx(), area.Dy()).Get("data"))
	t.atlas.SubImage(area).(*ebiten.Image).WritePixels(data)
}
