package main

import (
	"bytes"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// firstPages lead the manual's contents. The rest follow by name.
var firstPages = []string{"playground", "teaching", "discovery", "jobs", "experiments"}

type manualPage struct {
	Name, Title string
	Body        template.HTML
}

// addManual turns each page of docs into manual/NAME.html.
func (f files) addManual() error {
	layout, err := template.ParseFiles("web/manual.html")
	if err != nil {
		return err
	}
	pages, err := manualPages()
	if err != nil {
		return err
	}
	for _, page := range pages {
		var out bytes.Buffer
		if err := layout.Execute(&out, map[string]any{"Page": page, "Pages": pages}); err != nil {
			return err
		}
		f["manual/"+page.Name+".html"] = out.Bytes()
	}
	return nil
}

func manualPages() (pages []manualPage, err error) {
	names := slices.Clone(firstPages)
	paths, _ := filepath.Glob("docs/*.md") // the pattern is well formed
	for _, path := range paths {
		if name := strings.TrimSuffix(filepath.Base(path), ".md"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	for _, name := range names {
		source, err := os.ReadFile("docs/" + name + ".md")
		if err != nil {
			return nil, err
		}
		document := markdown.Parser().Parse(text.NewReader(source))
		relink(document)
		var body bytes.Buffer
		if err := markdown.Renderer().Render(&body, source, document); err != nil {
			return nil, err
		}
		pages = append(pages, manualPage{name, string(document.FirstChild().Lines().Value(source)), template.HTML(body.String())})
	}
	return pages, nil
}

// relink points links between the docs at their pages. The site has no source files, so links to those become plain text.
func relink(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		link, isLink := node.(*ast.Link)
		switch {
		case !isLink:
			relink(node)
		case bytes.HasPrefix(link.Destination, []byte("../")):
			for link.HasChildren() {
				node = link.FirstChild()
				parent.InsertBefore(parent, link, node)
			}
			parent.RemoveChild(parent, link)
		case !bytes.Contains(link.Destination, []byte("://")):
			link.Destination = bytes.Replace(link.Destination, []byte(".md"), []byte(".html"), 1)
		}
	}
}
