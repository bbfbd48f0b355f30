import { useEffect } from "preact/hooks";

/** Scrolls to a sheet as it opens, since the panel may end just above it. An embed leaves the page around it still. */
export function useInView(id: string): void {
  useEffect(() => {
    if (window === top) document.getElementById(id)?.scrollIntoView({ block: "nearest" });
  }, [id]);
}
