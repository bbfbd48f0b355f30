package program

import (
	"math/big"

	"go.starlark.net/syntax"
)

// rewriter makes a syntax tree pay for what it does. It sends values through gates, which are globals
// that no program can name, and which look like dicts because indexing is the quickest way to reach Go:
//
//	def f(): BODY   def f(): $steps[12]; BODY    likewise a loop, a comprehension and a lambda
//	x * y           x // $*[y]                   the gate keeps y, and Starlark then offers it x
//	x += y          x //= $+=[y]
//	d[k]            $table[d][$key[k]]
//	{k: v}, f(*a)   {$whole[k]: v}, f(*$whole[a])
//	{k: v for …}    $dict[[(k, v) for …]]
//	x[a:b]          $slice[x[a:b]]
//	x.join          $method[x.join]
//
// The number given to $steps is the size of the body, which pays for all in it that takes constant time.
type rewriter struct {
	steps    int // of the body so far
	depth    int
	place    syntax.Position // near the node being visited
	mentions map[string]int
	err      error
}

func (r *rewriter) file(f *syntax.File) {
	r.statements(f.Stmts)
	// A global is quicker to read than a predeclared name.
	var bindings []syntax.Stmt
	start := syntax.MakePosition(&f.Path, 1, 1)
	for _, name := range new(meter).gates().Keys() {
		bindings = append(bindings, &syntax.AssignStmt{
			Op: syntax.EQ, OpPos: start, LHS: &syntax.Ident{Name: name, NamePos: start}, RHS: &syntax.Ident{Name: "$" + name, NamePos: start},
		})
	}
	f.Stmts = append(bindings, f.Stmts...)
}

func (r *rewriter) refuse(at syntax.Position, reason string) {
	if r.err == nil {
		r.err = syntax.Error{Pos: at, Msg: reason}
	}
}

// toll rewrites a body that may run many times, and returns an expression that pays for one of them. Its value is true.
func (r *rewriter) toll(at syntax.Position, rewrite func()) syntax.Expr {
	outer := r.steps
	r.steps = bodySteps
	rewrite()
	steps := &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(r.steps)}
	r.steps += outer // the header, or some of it, may run even if the body never does
	return through(stepsGate, at, steps)
}

func through(gate string, at syntax.Position, x syntax.Expr) syntax.Expr {
	return &syntax.IndexExpr{X: &syntax.Ident{Name: gate, NamePos: at}, Lbrack: at, Y: x, Rbrack: at}
}

// repeated rewrites the header and body of a loop or function.
func (r *rewriter) repeated(at syntax.Position, body *[]syntax.Stmt, header func()) {
	toll := r.toll(at, func() {
		header()
		r.statements(*body)
	})
	*body = append([]syntax.Stmt{&syntax.ExprStmt{X: toll}}, *body...)
}

func (r *rewriter) statements(list []syntax.Stmt) {
	for _, statement := range list {
		r.descend(statement, func() { r.statement(statement) })
	}
}

func (r *rewriter) statement(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		r.each(&s.X)
	case *syntax.ReturnStmt:
		r.each(&s.Result)
	case *syntax.AssignStmt:
		r.target(&s.LHS)
		r.each(&s.RHS)
		if s.Op != syntax.EQ {
			s.Op, s.RHS = syntax.SLASHSLASH_EQ, through(operatorGate(s.Op), s.OpPos, s.RHS)
		}
	case *syntax.IfStmt:
		r.each(&s.Cond)
		r.statements(s.True)
		r.statements(s.False)
	case *syntax.ForStmt:
		r.each(&s.X)
		r.repeated(s.For, &s.Body, func() { r.target(&s.Vars) })
	case *syntax.WhileStmt:
		r.repeated(s.While, &s.Body, func() { r.each(&s.Cond) })
	case *syntax.DefStmt:
		r.steps += functionSteps
		r.repeated(s.Def, &s.Body, func() { r.arguments(s.Params, false) })
	case *syntax.LoadStmt:
		r.refuse(s.Load, "a program cannot load another")
	}
}

// target rewrites what is assigned to.
func (r *rewriter) target(place *syntax.Expr) {
	r.descend(*place, func() {
		var parts []syntax.Expr
		switch x := (*place).(type) {
		case *syntax.IndexExpr:
			r.steps += entrySteps
			r.each(place)
		case *syntax.DotExpr:
			r.each(&x.X)
		case *syntax.ParenExpr:
			r.target(&x.X)
		case *syntax.TupleExpr:
			parts = x.List
		case *syntax.ListExpr:
			parts = x.List
		}
		for i := range parts {
			r.target(&parts[i])
		}
	})
}

// each rewrites expressions in place. They may be nil.
func (r *rewriter) each(places ...*syntax.Expr) {
	for _, place := range places {
		if *place != nil {
			r.descend(*place, func() { *place = r.expression(*place) })
		}
	}
}

func (r *rewriter) items(list []syntax.Expr) {
	r.steps += listSteps + itemSteps*len(list)
	for i := range list {
		r.each(&list[i])
	}
}

func (r *rewriter) expression(expression syntax.Expr) syntax.Expr {
	switch x := expression.(type) {
	case *syntax.Ident:
		r.mentions[x.Name]++
	case *syntax.Literal:
		r.literal(x)
	case *syntax.ParenExpr:
		r.each(&x.X)
	case *syntax.UnaryExpr:
		r.each(&x.X)
	case *syntax.CondExpr:
		r.each(&x.Cond, &x.True, &x.False)
	case *syntax.BinaryExpr:
		r.binary(x)
	case *syntax.ListExpr:
		r.items(x.List)
	case *syntax.TupleExpr:
		r.items(x.List)
	case *syntax.DictExpr:
		r.steps += tableSteps
		r.items(x.List)
	case *syntax.DictEntry:
		r.steps += entrySteps
		r.each(&x.Key, &x.Value)
		if !isLiteral(x.Key) {
			x.Key = through(wholeGate, x.Colon, x.Key)
		}
	case *syntax.Comprehension:
		return r.comprehension(x)
	case *syntax.IndexExpr:
		r.each(&x.X, &x.Y)
		if !isLiteral(x.Y) {
			x.X, x.Y = through(tableGate, x.Lbrack, x.X), through(keyGate, x.Lbrack, x.Y)
		}
	case *syntax.SliceExpr:
		r.each(&x.X, &x.Lo, &x.Hi, &x.Step)
		return through(sliceGate, x.Lbrack, x)
	case *syntax.DotExpr:
		r.each(&x.X)
		if advice, isPython := missingMethods[x.Name.Name]; isPython {
			r.refuse(x.Dot, "Starlark has no ."+x.Name.Name+"; "+advice)
		}
		if isMeteredMethod(x.Name.Name) {
			return through(methodGate, x.Dot, x)
		}
	case *syntax.CallExpr:
		r.each(&x.Fn)
		r.arguments(x.Args, true)
	case *syntax.LambdaExpr:
		r.steps += functionSteps
		toll := r.toll(x.Lambda, func() {
			r.arguments(x.Params, false)
			r.each(&x.Body)
		})
		x.Body = &syntax.BinaryExpr{X: toll, OpPos: x.Lambda, Op: syntax.AND, Y: x.Body}
	}
	return expression
}

// literal pays for the text or number in advance, so that an operation on it needs no gate.
func (r *rewriter) literal(x *syntax.Literal) {
	r.steps += len(x.Raw) / bytesPerStep
	number, isLarge := x.Value.(*big.Int)
	if isLarge && number.BitLen() > mostBits {
		r.refuse(x.TokenPos, errLargeNumber.Error())
	}
}

func isLiteral(x syntax.Expr) bool {
	_, is := x.(*syntax.Literal)
	return is
}

func (r *rewriter) binary(x *syntax.BinaryExpr) {
	r.each(&x.X, &x.Y)
	// Adding a literal number takes constant time, and cannot make a number much longer.
	literal, hasLiteral := x.Y.(*syntax.Literal)
	isPaid := hasLiteral && (isComparison(x.Op) || literal.Token == syntax.INT && (x.Op == syntax.PLUS || x.Op == syntax.MINUS))
	if x.Op != syntax.AND && x.Op != syntax.OR && !isPaid {
		x.Op, x.Y = syntax.SLASHSLASH, through(operatorGate(x.Op), x.OpPos, x.Y)
	}
}

// arguments rewrites those of a call, or a function's parameters. In both, name=value is no operation.
func (r *rewriter) arguments(list []syntax.Expr, isCall bool) {
	r.steps += callSteps
	for i := range list {
		named, _ := list[i].(*syntax.BinaryExpr)
		starred, _ := list[i].(*syntax.UnaryExpr)
		switch {
		case named != nil && named.Op == syntax.EQ:
			r.each(&named.Y)
		case starred == nil || starred.Op != syntax.STAR && starred.Op != syntax.STARSTAR:
			r.each(&list[i])
		case isCall:
			r.each(&starred.X)
			starred.X = through(wholeGate, starred.OpPos, starred.X)
		default:
			r.steps += tableSteps
		}
	}
}

// comprehension has each for clause pay for the whole, as any of them may be the one that runs most.
func (r *rewriter) comprehension(x *syntax.Comprehension) syntax.Expr {
	r.steps += listSteps
	if x.Curly {
		r.steps += tableSteps
	}
	if len(x.Clauses) > deepestSyntax {
		r.refuse(x.Lbrack, "this has too many clauses")
	}
	toll := r.toll(x.Lbrack, func() {
		r.each(&x.Body)
		for _, clause := range x.Clauses {
			switch c := clause.(type) {
			case *syntax.ForClause:
				r.target(&c.Vars)
				r.each(&c.X)
			case *syntax.IfClause:
				r.each(&c.Cond)
			}
		}
	})
	var clauses []syntax.Node
	for _, clause := range x.Clauses {
		clauses = append(clauses, clause)
		if loop, isLoop := clause.(*syntax.ForClause); isLoop {
			clauses = append(clauses, &syntax.IfClause{If: loop.For, Cond: toll})
		}
	}
	x.Clauses = clauses
	if entry, isDict := x.Body.(*syntax.DictEntry); isDict {
		x.Body, x.Curly = &syntax.TupleExpr{List: []syntax.Expr{entry.Key, entry.Value}}, false
		return through(dictGate, x.Lbrack, x)
	}
	return x
}
