function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "select-multiple") return [...field.selectedOptions].map(({ value }) => value);
  const type = field.dataset.dtype ?? (["number", "range"].includes(field.type) ? "Number" : "String");
  if (type === "Number") return field.value === "" ? null : Number(field.value);
  return type === "Boolean" ? field.value === "true" : field.value;
}

export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super();
    for (const field of form.elements) {
      const skipped = field.matches(":disabled, button, fieldset, [type=radio]:not(:checked)");
      if (!field.name || skipped) continue;
      const { name } = field;
      this.object[name] = name in this.object ? [this.object[name], valueOf(field)].flat() : valueOf(field);
      this.set(name, this.object[name]);
    }
  }
}
