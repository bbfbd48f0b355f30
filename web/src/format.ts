const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** Three significant digits, but every digit before the point. */
export function formatNumber(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  return (Math.abs(value) >= 100 ? whole : precise).format(value);
}
