export const lessons: { id: string; title: string; text: string }[] = [];
