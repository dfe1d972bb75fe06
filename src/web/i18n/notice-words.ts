// The words of the notices about storage and updates, which load when there is one to show.

const en = {
  blocked: "This browser blocks storage. You can play, but scores and settings last only until the page closes.",
  full: "This browser's storage is full. You can play, but new scores, games and settings may not be saved. To make room, delete some records.",
  madeRoom: (count: number): string =>
    `Storage was full, so ${count === 1 ? "1 replay was" : `${count} replays were`} given up, of last games or the lowest records. Every score is kept.`,
  mayClear:
    "Safari may clear your records after seven days away from this page. Export them in Settings, or add Bitfall to your Home Screen.",
  unreadable:
    "Some saved data could not be read: it is corrupt, or from a newer Bitfall. It is left untouched, and you can play.",
  setAside: "Save a copy and clear it",
  update: "A new version of Bitfall is ready.",
};

const zh: typeof en = {
  blocked: "浏览器禁止了本地存储。可以照常游戏，但分数和设置在页面关闭后不会保留。",
  full: "浏览器的存储空间已满。可以照常游戏，但新的分数、对局和设置可能无法保存。删除一些纪录即可腾出空间。",
  madeRoom: (count) => `存储空间已满，已舍弃 ${count} 个回放（上一局或名次最低的纪录）。分数全部保留。`,
  mayClear: "七天不访问本页，Safari 就可能清除你的纪录。请在设置中导出，或把 Bitfall 添加到主屏幕。",
  unreadable: "部分已保存的数据无法读取：它已损坏，或来自更新版本的 Bitfall。这些数据原样保留，可以照常游戏。",
  setAside: "另存一份并清除",
  update: "Bitfall 有新版本可用。",
};

export const NOTICE_WORDS = { en, zh };
