import { html } from "lit";
import type { View, Words } from "../kit/index.js";

const shortcuts: [keys: string[], effect: Words][] = [
  [["1 … 8"], ["Open a tab", "切换标签页"]],
  [["Ctrl V"], ["Import what was copied; or drop a file", "导入剪贴板内容；也可拖入文件"]],
  [["E"], ["Export", "导出"]],
  [
    ["Alt ←", "Alt →"],
    ["Undo and redo: the browser's back and forward", "撤销与重做：即浏览器的后退与前进"],
  ],
  [
    ["↑", "↓"],
    [
      "In a number: step it. With Shift, double or halve it",
      "在数值框中增减；按住 Shift 则加倍或减半",
    ],
  ],
  [
    ["W", "S"],
    ["In a picture: zoom, as does Ctrl with the wheel", "在图中缩放；也可按住 Ctrl 滚动滚轮"],
  ],
  [
    ["A", "D"],
    ["In a picture: pan, as does dragging", "在图中平移；也可拖动"],
  ],
  [
    ["←", "→"],
    ["In a picture: move the selection", "在图中移动选中项"],
  ],
  [["0"], ["In a picture: show all", "在图中显示全部"]],
  [["?"], ["This list", "显示本列表"]],
];

export const help = (t: View["t"]) =>
  html`<table>
      ${shortcuts.map(
        ([keys, effect]) =>
          html`<tr><th scope="row">${keys.map((key) => html`<kbd>${key}</kbd> `)}</th><td>${t(...effect)}</td></tr>`,
      )}
    </table>
    <p class="small muted">
      ${t(
        "cubetile computes everything in your browser and sends nothing anywhere. Byte counts are exact; times are estimates from a model, not runs on a device. It is independent of Huawei.",
        "cubetile 的全部计算都在浏览器中完成，不会发送任何数据。字节数是精确值；耗时来自模型估算，并非在设备上实测。本项目与华为无关联。",
      )}
    </p>`;
