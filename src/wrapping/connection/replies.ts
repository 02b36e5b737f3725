import { mapJsonStrings } from '../../tags/uncounted';

export type Edit = (text: string, field: string) => string;

/** Edits each text of a reply in JSON. SillyTavern gets the very response that came, unless one of them changes. */
export async function editedReply(reply: Promise<Response>, edit: Edit | undefined): Promise<Response> {
  const response = await reply;
  if (!edit || !response.ok) return response;
  try {
    const json = await response.clone().text();
    const edited = mapJsonStrings(json, edit);
    return edited === json ? response : new Response(edited, response);
  } catch {
    // It broke off or is not JSON, and SillyTavern finds that out for itself.
    return response;
  }
}
