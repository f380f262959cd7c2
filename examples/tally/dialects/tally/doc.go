// Package tally is the tally dialect. Its code is generated from its
// spec; handwritten hooks and helpers go in files beside this one.
package tally

//go:generate go tool opgen generate --dialect tally
