package scene

import (
	"strconv"

	"gridhop/wasm/wire"
)

// Above this many messages, their entries could not be read anyway.
const mostTokensWithText = 400

// tokenLook is what all messages of one picture share.
type tokenLook struct {
	radius float32 // of one about the shaded type
	gap    float32 // from a router's centre to where it sets out
	worded bool
}

func (n *network) tokenLook(v view) tokenLook {
	worded := v.scale >= labelsFrom && len(v.frame.Network.Tokens) <= mostTokensWithText
	radius := clamp(v.scale/9, 1.5, 4.5)
	if worded {
		radius = clamp(v.scale/9, 7.5, 15)
	}
	return tokenLook{radius, routerRadius(v.scale) + radius, worded}
}

// messageAt returns where a message is drawn and how solid it is. It keeps to
// the right of its link, so that those which cross do not hide each other.
func (n *network) messageAt(v view, t *wire.Token, look tokenLook) (at Point, alpha float32) {
	if v.beat < t.Sent || v.beat >= t.Ended+wire.TokenFade {
		return at, 0
	}
	from := n.at(v, t.From)
	axis, length := from.direction(n.at(v, t.To))
	gap := min(look.gap, length/3)
	at = from.plus(axis.times(gap + (length-2*gap)*crossed(v, t.When))).plus(Point{-axis.Y, axis.X}.times(look.radius * 0.9))
	if v.beat > t.Ended {
		return at, float32(1 - (v.beat-t.Ended)/wire.TokenFade)
	}
	return at, 1
}

// paintMessages draws those about the shaded type with their entry, over the others, which are only dots.
func (n *network) paintMessages(p *painter, v view) {
	tokens, look := v.frame.Network.Tokens, n.tokenLook(v)
	visible := Rect{0, 0, v.size.X, v.size.Y}.grown(look.radius)
	for _, shaded := range [...]bool{false, true} {
		for i := range tokens {
			t := &tokens[i]
			if (t.Type == n.state.Type || t.Type == 0) != shaded {
				continue
			}
			if at, alpha := n.messageAt(v, t, look); alpha > 0 && visible.holds(at) {
				paintMessage(p, t, at, alpha, look, shaded)
				if v.frame.Selected == (wire.Pick{Kind: wire.Message, Index: t.Number}) {
					p.ring(at, look.radius+5, 2.5, p.Ink)
				}
			}
		}
	}
}

func paintMessage(p *painter, t *wire.Token, at Point, alpha float32, look tokenLook, shaded bool) {
	switch {
	case !shaded:
		p.disc(at, min(look.radius*0.7, 4), p.Muted.faded(0.7*alpha))
	case !look.worded:
		p.disc(at, look.radius, p.Good.faded(alpha))
	case t.Entry == 0:
		p.disc(at, look.radius*0.55, p.Good.faded(alpha))
	default:
		text := "∞"
		if t.Entry != wire.NoWay {
			text = strconv.Itoa(int(t.Entry))
		}
		p.disc(at, look.radius+1.5, p.Canvas.faded(alpha))
		p.disc(at, look.radius, p.Good.faded(alpha))
		p.text(text, at, float32(int(min(1.3*look.radius, 2.4*look.radius/float32(len([]rune(text)))))), centred, p.Good.legible().faded(alpha))
	}
}

// pickMessage returns the nearest message within reach of a point, if they are large enough to aim at.
func (n *network) pickMessage(v view, at Point) (nearest wire.Pick) {
	tokens, look := v.frame.Network.Tokens, n.tokenLook(v)
	for i, reach := 0, max(look.radius, 5); i < len(tokens) && v.scale >= routesFrom; i++ {
		t := &tokens[i]
		if place, alpha := n.messageAt(v, t, look); alpha > 0 && at.minus(place).length() <= reach {
			nearest, reach = wire.Pick{Kind: wire.Message, Index: t.Number}, at.minus(place).length()
		}
	}
	return nearest
}
