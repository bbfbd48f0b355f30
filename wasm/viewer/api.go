//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"gridhop/wasm/scene"
	"gridhop/wasm/wire"
)

// api is what the page calls; web/src/canvas/viewer.ts has its types.
func (g *game) api() map[string]any {
	api := map[string]any{}
	action := func(name string, do func(args []js.Value)) {
		api[name] = js.FuncOf(func(_ js.Value, args []js.Value) any { do(args); return nil })
	}
	query := func(name string, get func(args []js.Value) any) {
		api[name] = js.FuncOf(func(_ js.Value, args []js.Value) any { g.measure(); return get(args) })
	}
	action("show", func(args []js.Value) {
		data := make([]byte, args[0].Length())
		js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(args[0].Get("buffer"))) // Go takes only this frame's own array type
		g.scene.Show(wire.Decode(data), g.now())
	})
	action("setTheme", func(args []js.Value) { g.scene.SetTheme(theme(args[0])) })
	action("setCamera", func(args []js.Value) {
		g.scene.SetCamera(scene.Camera{Centre: point(args[0]), Zoom: number(args[0], "zoom")}, g.now())
	})
	query("moveCamera", func(args []js.Value) any {
		g.scene.MoveCamera(point(args[0]), float32(args[1].Float()), point(args[2]), g.now())
		c := g.scene.Camera()
		return map[string]any{"x": c.Centre.X, "y": c.Centre.Y, "zoom": c.Zoom}
	})
	query("pick", func(args []js.Value) any {
		pick, world := g.scene.Pick(point(args[0]))
		return map[string]any{"kind": int(pick.Kind), "index": pick.Index, "other": pick.Other, "isRouter": pick.Kind == wire.Router, "isEmpty": pick.Kind == wire.Nothing, "x": world.X, "y": world.Y}
	})
	query("locate", func(args []js.Value) any {
		at := g.scene.Locate(point(args[0]))
		return map[string]any{"x": at.X, "y": at.Y}
	})
	action("sketch", func(args []js.Value) {
		var points []scene.Point
		for _, arg := range args {
			points = append(points, point(arg))
		}
		g.scene.Sketch(points)
	})
	query("pictures", func([]js.Value) any { return g.pictures })
	action("snapshot", func(args []js.Value) { g.snapshot(args[0]) })
	return api
}

// measure takes the canvas's size as ebiten will, which does so only at its next picture.
func (g *game) measure() {
	body := js.Global().Get("document").Get("body")
	g.scene.Resize(scene.Point{X: number(body, "clientWidth"), Y: number(body, "clientHeight")}, g.scene.Density())
}

func (g *game) snapshot(done js.Value) {
	g.scene.Refresh()
	g.onPicture = func(screen *ebiten.Image) {
		size := screen.Bounds().Size()
		pixels := make([]byte, 4*size.X*size.Y)
		screen.ReadPixels(pixels)
		array := js.Global().Get("Uint8ClampedArray").New(len(pixels))
		js.CopyBytesToJS(array, pixels)
		done.Invoke(array, size.X)
	}
}

func number(object js.Value, name string) float32 { return float32(object.Get(name).Float()) }

func point(object js.Value) scene.Point {
	return scene.Point{X: number(object, "x"), Y: number(object, "y")}
}

func theme(object js.Value) scene.Theme {
	colour := func(name string) scene.Colour { return scene.RGB(uint32(object.Get(name).Int())) }
	return scene.Theme{
		Canvas: colour("canvas"), Surface: colour("surface"), Ink: colour("ink"), Muted: colour("muted"), Line: colour("link"),
		Near: colour("near"), Far: colour("far"), Good: colour("good"), Stale: colour("stale"), Bad: colour("bad"), Detour: colour("detour"),
		TextScale: number(object, "textScale"), Still: object.Get("still").Bool(),
	}
}
