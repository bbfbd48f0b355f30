//go:build js && wasm

package main

import (
	_ "embed"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"gridhop/wasm/scene"
)

//go:embed shape.kage
var shapeShader []byte

// quadsPerCall keeps a call's vertices within 16-bit indices.
const quadsPerCall = 1 << 14

// batch draws quads with one shader.
type batch struct {
	shader   *ebiten.Shader
	atlas    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint16
}

func newBatch() (*batch, error) {
	shader, err := ebiten.NewShader(shapeShader)
	b := &batch{shader: shader, atlas: newLayer(scene.AtlasSize, scene.AtlasSize)}
	for quad := range quadsPerCall {
		first := uint16(4 * quad)
		b.indices = append(b.indices, first, first+1, first+2, first+1, first+2, first+3)
	}
	return b, err
}

// newLayer keeps an image out of ebiten's own atlas, which would copy it to and fro.
func newLayer(width, height int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
}

func (b *batch) draw(target *ebiten.Image, quads []scene.Quad) {
	for chunk := range slices.Chunk(quads, quadsPerCall) {
		b.vertices = slices.Grow(b.vertices[:0], 4*len(chunk))[:4*len(chunk)]
		for i := range chunk {
			setCorners((*[4]ebiten.Vertex)(b.vertices[4*i:]), &chunk[i])
		}
		target.DrawTrianglesShader(b.vertices, b.indices[:6*len(chunk)], b.shader, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{b.atlas}})
	}
}

func setCorners(corners *[4]ebiten.Vertex, q *scene.Quad) {
	reach := q.Half
	if q.Stroke != scene.Glyph { // room for the smoothed edge
		reach.X, reach.Y = reach.X+0.75, reach.Y+0.75
	}
	for i := range corners {
		x, y, v := reach.X*float32(i&1*2-1), reach.Y*float32(i&2-1), &corners[i]
		v.DstX, v.DstY = q.Centre.X+x*q.Axis.X-y*q.Axis.Y, q.Centre.Y+x*q.Axis.Y+y*q.Axis.X
		v.SrcX, v.SrcY = q.Source.X+x, q.Source.Y+y
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = q.Colour.R, q.Colour.G, q.Colour.B, q.Colour.A
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = q.Half.X, q.Half.Y, q.Radius, q.Stroke
	}
}
