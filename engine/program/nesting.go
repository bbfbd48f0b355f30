package program

import (
	"fmt"

	"go.starlark.net/syntax"
)

// Starlark allows syntax so deep that reading it overflows the stack of a browser's worker.

// checkBrackets comes before the parser, which takes a dozen calls for each level.
func checkBrackets(source string) error {
	for _, t := range tokens(source) {
		if t.depth > deepestBrackets {
			return syntax.Error{Pos: syntax.MakePosition(nil, t.line, 0), Msg: fmt.Sprintf("brackets are nested more than %d deep", deepestBrackets)}
		}
	}
	return nil
}

// descend counts a node and visits it, unless it is too deep for the compiler.
func (r *rewriter) descend(node syntax.Node, visit func()) {
	r.steps++
	r.depth++
	r.notePlace(node)
	if r.depth <= deepestSyntax {
		visit()
	} else {
		r.refuse(r.place, fmt.Sprintf("this is nested or chained more than %d deep", deepestSyntax))
	}
	r.depth--
}

// notePlace knows the nodes that can make a long chain. Their own Span would walk the whole of it.
func (r *rewriter) notePlace(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.BinaryExpr:
		r.place = n.OpPos
	case *syntax.UnaryExpr:
		r.place = n.OpPos
	case *syntax.CallExpr:
		r.place = n.Lparen
	case *syntax.DotExpr:
		r.place = n.Dot
	case *syntax.IndexExpr:
		r.place = n.Lbrack
	case *syntax.CondExpr:
		r.place = n.If
	case *syntax.LambdaExpr:
		r.place = n.Lambda
	case *syntax.IfStmt:
		r.place = n.If
	}
}
