package formats

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"gridhop/engine/setting"
)

// maxChain bounds the links of one statement, a -- b -- c, as gonum's parser recurses along them.
const maxChain = 1000

// dotTokens yields each token with its offset. It knows only enough of DOT to
// pass over strings and comments; the parser judges the rest.
func dotTokens(text string, offset int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := offset; at < len(text); {
			length, skip := dotToken(text[at:])
			if length = min(length, len(text)-at); !skip && !yield(at, text[at:at+length]) {
				return
			}
			at += length
		}
	}
}

func dotToken(text string) (length int, skip bool) {
	switch c, pair := text[0], text[:min(2, len(text))]; {
	case c <= ' ':
		return 1, true
	case c == '#' || pair == "//":
		return indexOrEnd(text, "\n"), true
	case pair == "/*":
		comment, _, _ := strings.Cut(text[2:], "*/")
		return len(comment) + 4, true
	case pair == "--" || pair == "->":
		return 2, false
	case c == '"' || c == '<':
		return dotStringLength(text), false
	case strings.ContainsAny(text[:1], "{}[];:=,"):
		return 1, false
	}
	return 1 + indexOrEnd(text[1:], " \t\n#/-\"<{}[];:=,"), false
}

func dotStringLength(text string) int {
	quoted, open := text[0] == '"', 1
	i := 1
	for ; i < len(text) && open > 0; i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case quoted && c == '"', !quoted && c == '>':
			open--
		case !quoted && c == '<':
			open++
		}
	}
	return i
}

func isGraphKeyword(token string) bool {
	return strings.EqualFold(token, "graph") || strings.EqualFold(token, "digraph")
}

// dotStart finds "graph NAME {" or "digraph NAME {" near the start of a file.
func dotStart(text string) (offset int, found bool) {
	count, keyword := 0, -3
	for at, token := range dotTokens(text, 0) {
		switch count++; {
		case token == "{":
			return offset, count-keyword <= 2
		case count > sampleLines:
			return 0, false
		case isGraphKeyword(token):
			offset, keyword = at, count
		}
	}
	return 0, false
}

func isDOT(f *file) bool {
	_, found := dotStart(f.text)
	return found
}

// checkDOT refuses what would exhaust the parser's stack or the memory, and the one error for which it gives no line.
func checkDOT(n *network, start int) (err error) {
	var directed bool
	var previous string
	tokens, chains := 0, []int{0} // at each open brace, the links of all the statements that are open
	for at, token := range dotTokens(n.text, start) {
		top := len(chains) - 1
		switch {
		case token == "->" && !directed:
			err = errors.New(`an undirected graph has "--" between its nodes; "->" needs a digraph`)
		case token == "--" || token == "->":
			chains[top]++
		case token == "{" && previous == "}" && top > 0:
			chains = append(chains[:top], chains[top-1], chains[top-1])
		case token == "{":
			chains = append(chains, chains[top])
		case token == "}" && top > 0:
			chains = chains[:top]
		case top == 0 && isGraphKeyword(token):
			directed = strings.EqualFold(token, "digraph")
		case top > 0 && endsChain(previous, token):
			chains[top] = chains[top-1]
		}
		tokens++
		if err = cmp.Or(err, n.checkDOTSize(tokens, chains)); err != nil {
			return atLine(1+strings.Count(n.text[:at], "\n"), err)
		}
		previous = token
	}
	return nil
}

func (n *network) checkDOTSize(tokens int, chains []int) error {
	const tokensPerLink = 5 // the parser keeps every token in its tree
	switch {
	case len(chains) > setting.MaxDepth:
		return errTooDeep
	case chains[len(chains)-1] > maxChain:
		return fmt.Errorf("one statement chains more than the limit of %d links; split it", maxChain)
	}
	return n.room("words and signs", tokens-1, tokensPerLink*n.limits.Links)
}

func endsChain(previous, token string) bool {
	return token != ":" && previous != ":" && previous != "--" && previous != "->" && !strings.EqualFold(previous, "subgraph")
}
