//go:build js && wasm

// The viewer draws one pane's scene with ebiten, in an iframe. The page handles all input.
package main

import (
	"image/color"
	"math"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"gridhop/wasm/scene"
)

type game struct {
	scene *scene.Scene
	batch *batch
	kept  *ebiten.Image // the slow layer

	started   time.Time
	ready     func()
	pictures  int
	onPicture func(*ebiten.Image) // called once
}

func (g *game) now() float64 { return time.Since(g.started).Seconds() }

func (g *game) Update() error {
	if g.ready != nil { // the first call shows that WebGL works
		g.ready()
		g.ready = nil
	}
	return nil
}

func (g *game) Layout(width, height int) (int, int) { return width, height }

func (g *game) LayoutF(width, height float64) (float64, float64) {
	density := ebiten.Monitor().DeviceScaleFactor()
	g.scene.Resize(scene.Point{X: float32(width), Y: float32(height)}, float32(density))
	return max(1, math.Floor(width*density)), max(1, math.Floor(height*density))
}

func (g *game) Draw(screen *ebiten.Image) {
	picture := g.scene.Paint(g.now())
	if picture == nil {
		return
	}
	if g.kept == nil || g.kept.Bounds() != screen.Bounds() {
		if g.kept != nil {
			g.kept.Deallocate()
		}
		g.kept = newLayer(screen.Bounds().Dx(), screen.Bounds().Dy())
	}
	background := color.RGBA{uint8(picture.Background.R*255 + 0.5), uint8(picture.Background.G*255 + 0.5), uint8(picture.Background.B*255 + 0.5), 255}
	if picture.Clear {
		g.kept.Fill(background)
	}
	g.batch.draw(g.kept, picture.Slow)

	options := &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	if picture.Scale != 1 || picture.Shift != (scene.Point{}) {
		screen.Fill(background)
		options.GeoM.Scale(float64(picture.Scale), float64(picture.Scale))
		options.GeoM.Translate(float64(picture.Shift.X), float64(picture.Shift.Y))
	}
	screen.DrawImage(g.kept, options)
	g.batch.draw(screen, picture.Live)

	if g.pictures++; g.onPicture != nil {
		g.onPicture(screen)
		g.onPicture = nil
	}
}

// DrawFinalScreen copies pixel for pixel, since LayoutF already matches the device.
func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, placement ebiten.GeoM) {
	screen.DrawImage(offscreen, &ebiten.DrawImageOptions{GeoM: placement, Blend: ebiten.BlendCopy})
}

func main() {
	g := &game{started: time.Now()}
	g.ready = func() { js.Global().Call("gridhopReady", g.api()) }
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	var err error
	if g.batch, err = newBatch(); err == nil {
		g.scene = scene.New(newTypeface(g.batch.atlas))
		err = ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true})
	}
	js.Global().Call("gridhopFailed", err.Error())
}
