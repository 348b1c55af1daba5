# The x axis for values from low to high. Long labels get fewer ticks, so that they do not touch.
if (high <= low) { room = max(abs(low) * 1e-6, 1e-6); low = low - room; high = high + room }
set xrange [low:high]
set format x sprintf("%%.%dg", max(7, digits(low, high)))
rough = (high - low) / (digits(low, high) > 4 || max(abs(low), abs(high)) >= 1e5 || high - low < 1e-3 ? 4.0 : 9.0)
unit = 10.0 ** floor(log10(rough))
set xtics unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : 2)
