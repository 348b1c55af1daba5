// What every section starts with: the run as values, and the ways to write and set them.
#import "timings.typ": *
#import "probability.typ": *
#import "words.typ": *
#import "style.typ": *
