// The arrays in GM, each with its way in from a file and out to one.
import type { RunArray } from "cubetile";
import { html, nothing } from "lit";
import { download, format, iconButton, pickFile, scroller, type View } from "../kit/index.js";
import { type Files, outputName } from "./inputs.js";

export function arrayTable(
  t: View["t"],
  arrays: readonly RunArray[],
  files: Files,
  setFile: (name: string, file: File | undefined) => void,
) {
  const sources = {
    seeded: t("seeded", "由种子生成"),
    given: t("given", "已提供"),
    neutral: t("neutral", "不改变结果的值"),
    computed: t("computed", "计算所得"),
  };
  const origin = ({ name, source }: RunArray) => {
    const file = name === outputName ? undefined : files[name];
    if (file) return fileChip(t, file, () => setFile(name, undefined));
    if (source === "computed")
      return name === outputName ? t("simulated", "模拟结果") : t("reference", "参考结果");
    const load = async () => setFile(name, await pickFile());
    return html`${sources[source]}
      <button class="link" aria-label=${t(`Load ${name}`, `载入 ${name}`)} @click=${load}>${t("Load…", "载入…")}</button>`;
  };
  const save = ({ name, data }: RunArray) =>
    html`<button class="link" aria-label=${t(`Save ${name}.bin`, `保存 ${name}.bin`)} ?disabled=${!data}
      @click=${() => data && download(`${name}.bin`, data)}>${t("Save", "保存")}</button>`;
  return scroller(
    t("Arrays", "数组"),
    html`<table>
      <thead>
        <tr>
          <th>${t("Array", "数组")}</th>
          <th>${t("Stored as", "存放形式")}</th>
          <th class="num">${t("Bytes", "字节")}</th>
          <th>${t("From", "来源")}</th>
          <th>${t("Raw file", "原始文件")}</th>
        </tr>
      </thead>
      <tbody>
        ${arrays.map(
          (array) => html`<tr>
            <th scope="row" class="mono">${array.name}</th>
            <td>${format.shape(...array.shape)} ${array.dtype}${array.format === "ND" ? nothing : ` ${array.format}`}</td>
            <td class="num">${format.count(array.bytes)}</td>
            <td>${origin(array)}</td>
            <td>${save(array)}</td>
          </tr>`,
        )}
      </tbody>
    </table>`,
  );
}

export const fileChip = (t: View["t"], file: File, remove: () => void) =>
  html`<span class="file">${file.name}</span>${iconButton("close", t(`Remove ${file.name}`, `移除 ${file.name}`), remove)}`;
