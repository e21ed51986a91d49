package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/sshtris/sshtris/internal/bot"
)

// firstSeed is the least seed of a game that tuning plays. Tests and reports use
// lower ones, so they measure games that it never saw.
const firstSeed = 1 << 32

// tunable returns the weights that tuning changes: all but Attack, which is their unit.
func tunable(w *bot.Weights) (all []*int) {
	for _, field := range reflect.ValueOf(w).Elem().Fields() {
		if field.Kind() == reflect.Int {
			all = append(all, field.Addr().Interface().(*int))
			continue
		}
		for i := range field.Len() {
			all = append(all, field.Index(i).Addr().Interface().(*int))
		}
	}
	return slices.DeleteFunc(all, func(weight *int) bool { return weight == &w.Attack })
}

// An evolution is an evolution strategy with mirrored samples and ranked
// fitness, after Salimans and others (2017).
type evolution struct {
	base   bot.Weights
	mean   []float64
	spread []float64 // the standard deviation of each weight's samples
	random *rand.Rand
}

func newEvolution(from bot.Weights, spread float64, seed uint64) *evolution {
	e := &evolution{base: from, random: rand.New(rand.NewPCG(seed, 0))}
	for _, weight := range tunable(&from) {
		// A small weight is mostly one of a feature that comes in large numbers.
		e.mean, e.spread = append(e.mean, float64(*weight)), append(e.spread, spread*6*math.Pow(math.Abs(float64(*weight))+3, 2.0/3))
	}
	return e
}

// weights returns the mean, moved by so many times some noise.
func (e *evolution) weights(noise []float64, times float64) bot.Weights {
	w := e.base
	for i, weight := range tunable(&w) {
		value := e.mean[i]
		if noise != nil {
			value += times * noise[i] * e.spread[i]
		}
		*weight = int(math.Round(value))
	}
	return w
}

// step plays one generation, moves the mean towards its better samples, and
// returns their mean fitness.
func (e *evolution) step(pairs int, fitness func(w bot.Weights, seed uint64) float64) (mean float64) {
	type sample struct {
		noise         []float64
		sign, fitness float64
	}
	var samples []sample
	seed := firstSeed + e.random.Uint64N(firstSeed)
	for range pairs {
		noise := make([]float64, len(e.mean))
		for i := range noise {
			noise[i] = e.random.NormFloat64()
		}
		for _, sign := range []float64{1, -1} {
			samples = append(samples, sample{noise, sign, fitness(e.weights(noise, sign), seed)})
		}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.fitness, b.fitness) })
	n := float64(len(samples))
	for rank, s := range samples {
		const rate = 1.2
		pull := rate * (2*float64(rank)/(n-1) - 1) / n
		for i := range e.mean {
			e.mean[i] += pull * s.sign * s.noise[i] * e.spread[i]
		}
		mean += s.fitness / n
	}
	return mean
}
