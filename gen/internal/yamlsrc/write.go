package yamlsrc

// This file writes a tree as YAML, with its comments.

import (
	"bytes"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"
)

// Write returns a tree as YAML. A list of scalars goes on one line if it is short.
// comments has the text to put above some items, or above their keys.
func Write(root *Node, comments map[*Node][]string) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(export(root, comments)); err != nil {
		return nil, err
	}
	return text.Bytes(), encoder.Close()
}

var unprintable = regexp.MustCompile(`[^\PC\n]|[\x{2028}\x{2029}]`)

func commentText(lines []string) string {
	var text []string
	for _, line := range lines {
		text = append(text, "# "+strings.Join(strings.Fields(unprintable.ReplaceAllString(line, " ")), " "))
	}
	return strings.Join(text, "\n")
}

func scalar(text string) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: unprintable.ReplaceAllString(text, " ")}
	if text == "" || text == "<<" || strings.Contains(text, "`") && !strings.Contains(text, "\n") {
		out.Style = yaml.DoubleQuotedStyle
	}
	return out
}

// looksLikeSeveral matches an item of a list that gets a warning unless it is in quotes.
var looksLikeSeveral = regexp.MustCompile(`^[^(]*[ :=][^(]*$`)

func export(n *Node, comments map[*Node][]string) *yaml.Node {
	const longestFlow = 90
	if n.Kind == Scalar {
		return scalar(n.Text)
	}
	out, length := &yaml.Node{Kind: yaml.SequenceNode}, 0
	for i, item := range n.Items {
		exported := export(item, comments)
		if n.Kind == List && item.Kind == Scalar && looksLikeSeveral.MatchString(item.Text) {
			exported.Style = yaml.DoubleQuotedStyle
		}
		length += len(item.Text) + 2
		if item.Kind != Scalar || len(comments[item]) > 0 {
			length = longestFlow
		}
		if n.Kind == List {
			exported.HeadComment = commentText(comments[item])
		} else {
			key := scalar(n.Keys[i].Text)
			key.HeadComment = commentText(comments[item])
			out.Content = append(out.Content, key)
		}
		out.Content = append(out.Content, exported)
	}
	if n.Kind == Map {
		out.Kind = yaml.MappingNode
	} else if length < longestFlow {
		out.Style = yaml.FlowStyle
	}
	return out
}
